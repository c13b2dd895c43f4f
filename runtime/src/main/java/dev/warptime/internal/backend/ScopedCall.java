package dev.warptime.internal.backend;

import dev.warptime.Scope;
import java.util.function.Supplier;

/** Makes one of the program's calls to the driver inside a scope. */
public final class ScopedCall {
  private ScopedCall() {}

  /** The scope fails if the call throws, or returns an error's status or no object. */
  public static <T> T within(Scope scope, Supplier<T> original) {
    try {
      T result = original.get();
      if (result == null
          || (result instanceof Integer status && status != 0)
          || (result instanceof Long handle && handle == 0)) {
        scope.fail();
      }
      return result;
    } catch (Throwable failure) {
      scope.fail();
      throw failure;
    } finally {
      scope.close();
    }
  }
}
