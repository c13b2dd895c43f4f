/** Publishes a profile: prints its table and writes its files. */
@NullMarked
package dev.warptime.internal.output;

import org.jspecify.annotations.NullMarked;
