/** Shows a profile as a plain-text table. */
@NullMarked
package dev.warptime.text;

import org.jspecify.annotations.NullMarked;
