/** What the OpenCL bindings and the bridges share. Native objects are known by their handles. */
@NullMarked
package dev.warptime.internal.backend;

import org.jspecify.annotations.NullMarked;
