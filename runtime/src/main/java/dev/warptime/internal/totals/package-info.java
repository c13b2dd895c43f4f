/** The running sums of one recording. */
@NullMarked
package dev.warptime.internal.totals;

import org.jspecify.annotations.NullMarked;
