/** Immutable results: what was recorded, as of one moment. */
@NullMarked
package dev.warptime.profile;

import org.jspecify.annotations.NullMarked;
