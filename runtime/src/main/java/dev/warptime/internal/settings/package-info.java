/** Reads the options that the user chose. */
@NullMarked
package dev.warptime.internal.settings;

import org.jspecify.annotations.NullMarked;
