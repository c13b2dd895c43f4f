package dev.warptime.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records the host time of a method, or of every overridable method that a type declares.
 *
 * <pre>{@code
 * public class Solver {
 *   @Timed(sync = true)
 *   public void step() { ... }
 * }
 *
 * Solver solver = new TimedSolver();
 * }</pre>
 *
 * <p>Only calls on the generated type are timed: the subclass {@code TimedSolver} for a class,
 * {@code TimedStore.wrap(store)} for an interface, {@code TimedSolver.name(...)} for a static
 * method. An override keeps this annotation unless it has its own.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Timed {
  /** The timer's name, or on a type the prefix of its names. By default, the qualified name. */
  String value() default "";

  /** Waits for the device before both clock reads, so that the time includes the work enqueued. */
  boolean sync() default false;

  /** The attached device to wait for, unless the method is passed a {@code cl_command_queue}. */
  String device() default "";

  /** Times about one call in this many. Every call is counted; the times become estimates. */
  int sample() default 1;
}
