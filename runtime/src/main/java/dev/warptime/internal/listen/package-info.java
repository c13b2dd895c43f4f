/** Tells listeners, the log and Flight Recorder of calls and commands. */
@NullMarked
package dev.warptime.internal.listen;

import org.jspecify.annotations.NullMarked;
