/** The OpenCL back end. Only this package uses JOCL, so only its users need a driver. */
@NullMarked
package dev.warptime.opencl;

import org.jspecify.annotations.NullMarked;
