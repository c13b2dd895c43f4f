package dev.warptime.internal.listen;

import java.util.Arrays;
import java.util.Set;

/** Finds the place in the program's own source from which Warptime was reached. */
public final class SourcePosition {
  /** Under the agent, LWJGL lies between the program and Warptime. */
  private static final Set<String> OUR_PACKAGES =
      Set.of(
          "dev.warptime",
          "dev.warptime.binding",
          "dev.warptime.opencl",
          "dev.warptime.lwjgl",
          "org.lwjgl.opencl");

  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private SourcePosition() {}

  /** Returns a position in the form of a stack trace, which IDEs make a link of. */
  public static String ofCaller() {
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
    String name = type.getPackageName();
    return !OUR_PACKAGES.contains(name)
        && !name.startsWith("dev.warptime.internal.")
        && !isWrapper(type);
  }

  /** By the annotation's name, so that a program need not have the annotations at run time. */
  private static boolean isWrapper(Class<?> type) {
    return Arrays.stream(type.getDeclaredAnnotations())
        .anyMatch(
            each -> each.annotationType().getName().equals("dev.warptime.annotation.Generated"));
  }
}
