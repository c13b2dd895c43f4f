/** OpenCL set-up that the examples, tests and benchmarks share. */
@NullMarked
package dev.warptime.examples;

import org.jspecify.annotations.NullMarked;
