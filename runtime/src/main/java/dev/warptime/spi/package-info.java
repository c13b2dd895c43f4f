/** What a device back end implements. */
@NullMarked
package dev.warptime.spi;

import org.jspecify.annotations.NullMarked;
