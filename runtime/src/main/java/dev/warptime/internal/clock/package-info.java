/** The clocks of the host and the devices, and whether to trust them. */
@NullMarked
package dev.warptime.internal.clock;

import org.jspecify.annotations.NullMarked;
