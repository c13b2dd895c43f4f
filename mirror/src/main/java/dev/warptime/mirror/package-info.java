/** Generates {@code ProfiledCL} while the runtime is compiled. */
@NullMarked
package dev.warptime.mirror;

import org.jspecify.annotations.NullMarked;
