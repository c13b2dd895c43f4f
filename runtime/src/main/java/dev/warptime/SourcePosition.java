package dev.warptime;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the place in the program's own source from which Warptime was reached. */
final class SourcePosition {
  private static final Set<String> OUR_PACKAGES = Set.of("dev.warptime", "dev.warptime.opencl");
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private SourcePosition() {}

  /** Returns a position in the form of a stack trace, which IDEs make a link of. */
  static String ofCaller() {
    return WALKER
        .walk(frames -> frames.filter(frame -> isProgram(frame.getDeclaringClass())).findFirst())
        .map(
            f ->
                f.getClassName()
                    + "."
                    + f.getMethodName()
                    + "("
                    + f.getFileName()
                    + ":"
                    + f.getLineNumber()
                    + ")")
        .orElse("an unknown place");
  }

  private static boolean isProgram(Class<?> type) {
    return !OUR_PACKAGES.contains(type.getPackageName()) && !isWrapper(type);
  }

  /** By name, since a wrapper's annotation is gone at run time. */
  private static boolean isWrapper(Class<?> type) {
    List<Class<?>> supertypes = new ArrayList<>(List.of(type.getInterfaces()));
    supertypes.add(type.getSuperclass() == null ? Object.class : type.getSuperclass());
    String name = type.getSimpleName();
    return name.startsWith("Timed")
        && supertypes.stream().anyMatch(wrapped -> name.endsWith(wrapped.getSimpleName()));
  }
}
