/** A small particle-in-cell simulation, timed three ways. */
@NullMarked
package dev.warptime.examples.pic;

import org.jspecify.annotations.NullMarked;
