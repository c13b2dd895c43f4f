/**
 * Measures Warptime's overhead beside its peers. Start at {@link
 * dev.warptime.benchmarks.Benchmarks}.
 */
@NullMarked
package dev.warptime.benchmarks;

import org.jspecify.annotations.NullMarked;
