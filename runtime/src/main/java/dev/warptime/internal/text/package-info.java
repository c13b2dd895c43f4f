/** The parts from which tables are made. */
@NullMarked
package dev.warptime.internal.text;

import org.jspecify.annotations.NullMarked;
