package dev.warptime.agent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a class file's methods the names that the processor would. */
final class TimerNames {
  private final ClassNode type;
  private final Map<String, InnerClassNode> nested = new HashMap<>();
  private final Map<String, List<MethodNode>> overloads;

  TimerNames(ClassNode type) {
    this.type = type;
    type.innerClasses.forEach(inner -> nested.put(inner.name, inner));
    overloads =
        type.methods.stream()
            .filter(method -> !Methods.is(Opcodes.ACC_SYNTHETIC, method))
            .collect(Collectors.groupingBy(method -> method.name));
  }

  String of(MethodNode method, Timing timing) {
    String prefix = timing.value();
    if (!prefix.isEmpty() && !timing.fromType()) {
      return prefix;
    }
    boolean needsDot =
        prefix.isEmpty() || Character.isLetterOrDigit(prefix.codePointBefore(prefix.length()));
    return (prefix.isEmpty() ? className(type.name, /* qualified= */ true) : prefix)
        + (needsDot ? "." : "")
        + distinctName(method);
  }

  private String distinctName(MethodNode method) {
    List<MethodNode> namesakes = overloads.getOrDefault(method.name, List.of());
    if (namesakes.size() <= 1) {
      return method.name;
    }
    String simple = signature(method, /* qualified= */ false);
    for (MethodNode other : namesakes) {
      if (other != method
          && Type.getArgumentCount(other.desc) == Type.getArgumentCount(method.desc)
          && signature(other, /* qualified= */ false).equals(simple)) {
        return signature(method, /* qualified= */ true);
      }
    }
    return simple;
  }

  private String signature(MethodNode method, boolean qualified) {
    StringJoiner signature = new StringJoiner(", ", method.name + "(", ")");
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      signature.add(typeName(parameter, qualified));
    }
    return signature.toString();
  }

  private String typeName(Type parameter, boolean qualified) {
    return switch (parameter.getSort()) {
      case Type.ARRAY ->
          typeName(parameter.getElementType(), qualified) + "[]".repeat(parameter.getDimensions());
      case Type.OBJECT -> className(parameter.getInternalName(), qualified);
      default -> parameter.getClassName();
    };
  }

  /** A local or anonymous class has no name in source, so it keeps its binary one. */
  private String className(String name, boolean qualified) {
    InnerClassNode inner = nested.get(name);
    if (inner != null && inner.outerName != null && inner.innerName != null) {
      return (qualified ? className(inner.outerName, /* qualified= */ true) + "." : "")
          + inner.innerName;
    }
    return qualified ? name.replace('/', '.') : name.substring(name.lastIndexOf('/') + 1);
  }
}
