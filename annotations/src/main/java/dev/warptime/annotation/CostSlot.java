package dev.warptime.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code int} parameter of a timed method that names a box, tile or partition. Each
 * call's cost is also charged to that slot, and read back with {@code Profile.costs}.
 *
 * <pre>{@code
 * @KernelTimed
 * protected void push(@CostSlot int box) { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface CostSlot {}
