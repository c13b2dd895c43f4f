/** The annotation processor: reads and checks a type, describes its wrapper, then writes it. */
@NullMarked
package dev.warptime.processor;

import org.jspecify.annotations.NullMarked;
