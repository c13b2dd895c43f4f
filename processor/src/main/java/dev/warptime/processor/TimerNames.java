package dev.warptime.processor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.auto.common.MoreElements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Names timers. A name depends only on the declaring type, so every wrapper agrees on it. */
final class TimerNames {
  private final Types types;
  private final Map<TypeElement, Map<String, List<ExecutableElement>>> overloads = new HashMap<>();

  TimerNames(Types types) {
    this.types = types;
  }

  String of(ExecutableElement method, Timing timing) {
    String prefix = timing.value();
    if (prefix.isEmpty()) {
      return Declarations.owner(method).getQualifiedName() + "." + distinctName(method);
    }
    if (!timing.fromType()) {
      return prefix;
    }
    boolean endsInWord = Character.isLetterOrDigit(prefix.codePointBefore(prefix.length()));
    return prefix + (endsInWord ? "." : "") + distinctName(method);
  }

  /** Returns a method as messages refer to it, such as {@code push(int, String)}. */
  String describe(ExecutableElement method) {
    return signature(method, /* qualified= */ false);
  }

  /** Returns the statement that times a method's body by hand. */
  String manualScope(ExecutableElement method, Timing timing) {
    return "try (Scope scope = Profiler." + timing.handle(of(method, timing)) + ".open()) { ... }";
  }

  private String distinctName(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    List<ExecutableElement> namesakes =
        overloads
            .computeIfAbsent(Declarations.owner(method), TimerNames::methodsByName)
            .getOrDefault(name, List.of());
    if (namesakes.size() <= 1) {
      return name;
    }
    String simple = describe(method);
    long alike = namesakes.stream().map(this::describe).filter(simple::equals).count();
    return alike > 1 ? signature(method, /* qualified= */ true) : simple;
  }

  private static Map<String, List<ExecutableElement>> methodsByName(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .collect(groupingBy(method -> method.getSimpleName().toString()));
  }

  private String signature(ExecutableElement method, boolean qualified) {
    return method.getParameters().stream()
        .map(parameter -> typeName(types.erasure(parameter.asType()), qualified))
        .collect(joining(", ", method.getSimpleName() + "(", ")"));
  }

  /** A mirror's own {@code toString} would include its annotations. */
  private String typeName(TypeMirror type, boolean qualified) {
    return switch (type.getKind()) {
      case ARRAY -> typeName(((ArrayType) type).getComponentType(), qualified) + "[]";
      case DECLARED, ERROR -> {
        TypeElement element = MoreElements.asType(((DeclaredType) type).asElement());
        yield (qualified ? element.getQualifiedName() : element.getSimpleName()).toString();
      }
      default -> types.getPrimitiveType(type.getKind()).toString();
    };
  }
}
