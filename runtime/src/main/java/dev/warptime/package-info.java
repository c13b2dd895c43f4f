/** Timers, regions, devices and snapshots. Start at {@link dev.warptime.Profiler}. */
@NullMarked
package dev.warptime;

import org.jspecify.annotations.NullMarked;
