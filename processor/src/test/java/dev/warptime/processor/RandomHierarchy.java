package dev.warptime.processor;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Generates a chain of classes with interfaces, as source, together with a plain model of which
 * timer each method should record to.
 *
 * <p>Every method adds itself to a trace, so two runs can be compared call by call. Method {@code
 * i} may call {@code super}, and methods numbered above it, and may throw.
 */
final class RandomHierarchy {
  static final int METHODS = 8;

  /** A declaration's say in its method's timing: a name, or null for {@code @NotTimed}. */
  private record Say(String timer) {}

  private final Random random;
  private final String packageName;
  private final int levels;
  private final StringBuilder source = new StringBuilder();
  private final boolean[] declared = new boolean[METHODS];
  private final boolean[] isPublic = new boolean[METHODS];
  private final boolean[] narrowed = new boolean[METHODS];
  private final Say[] classSays = new Say[METHODS];
  private final Say[] interfaceSays = new Say[METHODS];

  RandomHierarchy(long seed) {
    random = new Random(seed);
    packageName = "seed" + seed;
    levels = 1 + random.nextInt(4);
    line("package %s;", packageName);
    line("import dev.warptime.annotation.*;");
    line("import java.util.*;");
    line("public class Types {");
    line("  public static final List<String> TRACE = new ArrayList<>();");
    addInterface();
    int implementer = random.nextInt(levels);
    for (int level = 0; level < levels; level++) {
      addClass(level, level == implementer);
    }
    addDriver();
    line("}");
  }

  String packageName() {
    return packageName;
  }

  String source() {
    return source.toString();
  }

  /** Returns the timer of the leaf class's method, if it has one. */
  Optional<String> timerOf(int method) {
    return Optional.ofNullable(
            classSays[method] != null ? classSays[method] : interfaceSays[method])
        .map(Say::timer);
  }

  private void addInterface() {
    String prefix = annotateType("face", random.nextBoolean());
    line("  interface Face<F extends CharSequence> {");
    for (int method = 0; method < METHODS; method++) {
      if (random.nextInt(3) == 0) {
        isPublic[method] = true;
        interfaceSays[method] = annotateMethod("face", prefix, method);
        line(
            "    default Object m%s(%s) throws Exception { return \"default\"; }",
            method, parameters(method, "F"));
      }
    }
    line("  }");
  }

  /** The root declares every method, and the leaf fixes the type argument. */
  private void addClass(int level, boolean implementsFace) {
    String name = "C" + level;
    boolean isLeaf = level == levels - 1;
    String variable = isLeaf ? "String" : "T" + random.nextInt(2);
    String prefix = annotateType(name, random.nextInt(3) == 0);
    line(
        "  %sstatic class %s%s%s%s {",
        !isLeaf && random.nextBoolean() ? "abstract " : "",
        name,
        isLeaf ? "" : "<" + variable + " extends CharSequence>",
        level == 0 ? "" : " extends C" + (level - 1) + "<" + variable + ">",
        implementsFace ? " implements Face<" + variable + ">" : "");
    if (isLeaf) {
      line("    @Timed void wanted() {}");
    }
    for (int method = 0; method < METHODS; method++) {
      if (level == 0 || random.nextInt(3) == 0) {
        Say say = annotateMethod(name, prefix, method);
        classSays[method] = say != null ? say : classSays[method];
        addMethod(name, variable, method);
      }
    }
    line("  }");
  }

  private void addMethod(String owner, String variable, int method) {
    isPublic[method] |= random.nextInt(4) == 0;
    narrowed[method] |= random.nextInt(3) == 0;
    line(
        "    %s %s m%s(%s) throws Exception {",
        isPublic[method] ? "public" : "protected",
        narrowed[method] ? "String" : "Object",
        method,
        parameters(method, variable));
    line("      TRACE.add(\"%s.m%s \" + n);", owner, method);
    line("      String result = \"%s\" + x;", owner);
    if (declared[method] && random.nextBoolean()) {
      line("      result += super.m%s(x, n);", method);
    }
    if (method + 1 < METHODS && random.nextBoolean()) {
      line(
          "      result += %s;",
          dispatch("this", random.nextInt(method + 1, METHODS), "x", "Math.toIntExact(n + 1)"));
    }
    if (random.nextInt(6) == 0) {
      line(
          "      if (n %% 2 == 0) throw new %s(result);",
          random.nextBoolean() ? "java.io.IOException" : "AssertionError");
    }
    line("      return result;");
    line("    }");
    declared[method] = true;
  }

  private static String parameters(int method, String type) {
    return type + " x, " + List.of("int n", "long n", "Integer n").get(method % 3);
  }

  /** A virtual call. It traces itself, which tells the test how often each timer should count. */
  private static String dispatch(String target, int method, String x, String n) {
    return "(TRACE.add(\"call %2$s\") ? %1$s.m%2$s(%3$s, %4$s) : null)"
        .formatted(target, method, x, n);
  }

  private void addDriver() {
    line("  public static List<String> run(boolean timed) {");
    line("    TRACE.clear();");
    line("    C%1$s leaf = timed ? new TimedTypes_C%1$s() : new C%1$s();", levels - 1);
    for (int method = 0; method < METHODS; method++) {
      for (int level = 0; level < levels; level++) {
        String view = "C" + level + (level == levels - 1 ? "" : "<String>");
        line(
            "    try { %s view = leaf; TRACE.add(\"= \" + %s); }",
            view, dispatch("view", method, "\"x\"", String.valueOf(level)));
        line("    catch (Throwable t) { TRACE.add(\"threw \" + t); }");
      }
    }
    line("    return List.copyOf(TRACE);");
    line("  }");
  }

  /** Returns the prefix, or null for a type with no annotation. */
  private String annotateType(String name, boolean annotated) {
    if (annotated) {
      line("  @Timed(\"%s\")", name);
    }
    return annotated ? name : null;
  }

  private Say annotateMethod(String owner, String prefix, int method) {
    switch (random.nextInt(6)) {
      case 0 -> {
        line("    @NotTimed");
        return new Say(null);
      }
      case 1, 2 -> {
        line("    @Timed(\"own %s %s\")", owner, method);
        return new Say("own " + owner + " " + method);
      }
      default -> {
        return prefix == null ? null : new Say(prefix + ".m" + method);
      }
    }
  }

  @FormatMethod
  private void line(String format, Object... arguments) {
    source.append(String.format(format, arguments)).append('\n');
  }
}
