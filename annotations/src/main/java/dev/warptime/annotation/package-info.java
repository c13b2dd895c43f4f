/** The annotations that mark what Warptime times. */
@NullMarked
package dev.warptime.annotation;

import org.jspecify.annotations.NullMarked;
