/** The queues that Warptime holds, and the results that they still owe. */
@NullMarked
package dev.warptime.internal.device;

import org.jspecify.annotations.NullMarked;
