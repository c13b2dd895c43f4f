/** The Java agent. Nothing here is for programs to call. */
@NullMarked
package dev.warptime.agent;

import org.jspecify.annotations.NullMarked;
