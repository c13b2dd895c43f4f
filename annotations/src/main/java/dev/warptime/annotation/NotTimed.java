package dev.warptime.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Leaves a method out of its type's annotation, or of one that it would inherit.
 *
 * <pre>{@code
 * @Timed
 * public class Grid {
 *   @NotTimed
 *   public int size() { ... }
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NotTimed {}
