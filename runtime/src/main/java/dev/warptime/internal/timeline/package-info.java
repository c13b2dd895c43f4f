/** Keeps the latest calls and commands as raw clock readings. */
@NullMarked
package dev.warptime.internal.timeline;

import org.jspecify.annotations.NullMarked;
