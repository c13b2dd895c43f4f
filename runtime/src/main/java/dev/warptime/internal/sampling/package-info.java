/** Chooses the calls that sampling passes over, and estimates what they took. */
@NullMarked
package dev.warptime.internal.sampling;

import org.jspecify.annotations.NullMarked;
