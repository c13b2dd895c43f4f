/** Spreads slots over workers by their measured costs. */
@NullMarked
package dev.warptime.balance;

import org.jspecify.annotations.NullMarked;
