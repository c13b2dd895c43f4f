package dev.warptime.agent;

import java.util.List;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What Kotlin's compiler makes of a function. */
final class Kotlin {
  private Kotlin() {}

  static boolean isSuspend(MethodNode method) {
    return method.desc.endsWith("Lkotlin/coroutines/Continuation;)Ljava/lang/Object;");
  }

  /**
   * Returns whether it is a lambda's body, or only passes a call on. Neither is marked as
   * synthetic.
   */
  static boolean isGenerated(MethodNode method, ClassNode owner) {
    if (owner.visibleAnnotations == null
        || owner.visibleAnnotations.stream()
            .noneMatch(each -> each.desc.equals("Lkotlin/Metadata;"))) {
      return false;
    }
    List<MethodInsnNode> calls =
        Methods.calls(method).stream()
            .filter(call -> !call.owner.equals("kotlin/jvm/internal/Intrinsics"))
            .toList();
    return method.name.contains("$lambda") || (calls.size() == 1 && forwards(method, calls.get(0)));
  }

  private static boolean forwards(MethodNode method, MethodInsnNode call) {
    boolean isDelegated =
        Methods.instructions(method, FieldInsnNode.class).stream()
            .anyMatch(field -> field.name.startsWith("$$delegate_"));
    return call.name.equals(method.name + "$default")
        || (call.name.equals(method.name)
            && (isDelegated
                || call.owner.endsWith("$DefaultImpls")
                || call.owner.endsWith("$Companion")));
  }
}
