package dev.warptime.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates wrappers for types that you cannot edit, in the annotated element's package.
 *
 * <pre>{@code
 * @TimedExternal(java.sql.Connection.class)
 * final class Wrappers {}
 *
 * Connection connection = TimedConnection.wrap(dataSource.getConnection());
 * }</pre>
 *
 * <p>Each type is treated as if it bore a {@link Timed} that also covers its inherited and its
 * static methods. The wrapper's Javadoc lists the methods that cannot be timed.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface TimedExternal {
  /** The classes and interfaces to wrap. */
  Class<?>[] value();

  /** Waits for the device before both clock reads of every method. */
  boolean sync() default false;
}
