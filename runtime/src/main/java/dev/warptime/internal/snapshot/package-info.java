/** Turns running sums into an immutable profile. */
@NullMarked
package dev.warptime.internal.snapshot;

import org.jspecify.annotations.NullMarked;
