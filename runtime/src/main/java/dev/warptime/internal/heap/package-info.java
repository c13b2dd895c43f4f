/** Keeps Warptime within its share of the program's heap. */
@NullMarked
package dev.warptime.internal.heap;

import org.jspecify.annotations.NullMarked;
