package dev.warptime.processor;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.Trees;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Reads the code of methods that are being compiled, for which there is no standard API. */
final class SourceBodies {
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile(
          "(?s)/\\*.*?\\*/|//[^\\n]*|\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'");

  /** A call with no receiver, or with one that is a single name. */
  private static final Pattern CALL =
      Pattern.compile("(?U)(?<![\\w$.])(?:([\\w$]+)\\.)?([\\w$]+) ?\\(");

  private final ProcessingEnvironment environment;

  SourceBodies(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  /** Returns nothing for a method that comes from a class file. */
  Optional<MethodBody> read(ExecutableElement method) {
    try {
      boolean isEcj = method.getClass().getName().startsWith("org.eclipse.");
      return Optional.ofNullable(isEcj ? ecjText(method) : javacText(method))
          .map(text -> parse(text, method));
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      // This compiler keeps its sources to itself.
      return Optional.empty();
    }
  }

  private @Nullable String javacText(ExecutableElement method) throws IllegalAccessException {
    ProcessingEnvironment javac = environment;
    while (javac != null && !javac.getClass().getName().startsWith("com.sun.tools.javac.")) {
      javac = wrappedBy(javac);
    }
    MethodTree tree = javac == null ? null : Trees.instance(javac).getTree(method);
    return tree == null ? null : String.valueOf(tree.getBody());
  }

  /**
   * Gradle decorates javac's environment and IntelliJ proxies it, and {@code Trees} takes neither.
   */
  private static @Nullable ProcessingEnvironment wrappedBy(ProcessingEnvironment outer)
      throws IllegalAccessException {
    Object holder =
        Proxy.isProxyClass(outer.getClass()) ? Proxy.getInvocationHandler(outer) : outer;
    for (Field field : holder.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      if (field.get(holder) instanceof ProcessingEnvironment inner && !inner.equals(outer)) {
        return inner;
      }
    }
    return null;
  }

  /** ecj has not parsed bodies yet, but knows where they lie. These members are all public. */
  private static @Nullable String ecjText(ExecutableElement method)
      throws ReflectiveOperationException {
    Object declaration = call(field(method, "_binding"), "sourceMethod");
    if (declaration == null) {
      return null;
    }
    Object unit = field(field(declaration, "compilationResult"), "compilationUnit");
    int start = (int) field(declaration, "bodyStart");
    int end = (int) field(declaration, "declarationSourceEnd");
    return call(unit, "getContents") instanceof char[] file && start <= end && end < file.length
        ? new String(file, start, end - start)
        : null;
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    return owner.getClass().getField(name).get(owner);
  }

  private static @Nullable Object call(Object owner, String name)
      throws ReflectiveOperationException {
    return owner.getClass().getMethod(name).invoke(owner);
  }

  private static MethodBody parse(String text, ExecutableElement method) {
    String code =
        COMMENT_OR_LITERAL
            .matcher(text)
            .replaceAll(" ")
            .replaceAll("\\s+", " ")
            .replaceAll(" ?\\. ?", ".");
    String argument =
        method.getParameters().isEmpty()
            ? ""
            : method.getParameters().get(0).getSimpleName().toString();
    boolean readsArgumentsClass = false;
    Set<String> ownCalls = new HashSet<>();
    Set<String> superCalls = new HashSet<>();
    for (Matcher call = CALL.matcher(code); call.find(); ) {
      String receiver = call.group(1);
      if (receiver == null || receiver.equals("this")) {
        ownCalls.add(call.group(2));
      } else if (receiver.equals("super")) {
        superCalls.add(call.group(2));
      } else if (receiver.equals(argument)) {
        readsArgumentsClass |= call.group(2).equals("getClass");
      }
    }
    boolean readsOwnClass = ownCalls.contains("getClass") || superCalls.contains("getClass");
    String ownClass = Pattern.quote(Declarations.owner(method).getSimpleName().toString());
    boolean acceptsOtherTypes =
        Pattern.compile(
                Pattern.quote(argument) + " instanceof (?!([\\w.]+\\.)?" + ownClass + "\\b)")
            .matcher(code)
            .find();
    return new MethodBody(
        readsOwnClass, readsArgumentsClass && !acceptsOtherTypes, ownCalls, superCalls);
  }
}
