package dev.warptime.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a generated wrapper stand back where the method that it calls times itself, so that a call
 * counts once.
 */
final class Wrappers implements Rewrite {
  /** By the class that a wrapper calls, then by name and descriptor. */
  private static final ClassValue<Map<String, Boolean>> TIMES_ITSELF =
      new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  static boolean isWrapper(ClassNode type) {
    return Timing.find(type.visibleAnnotations, "Generated").isPresent();
  }

  @Override
  public boolean mayApply(ClassFile file) {
    return file.mentions(ClassFile.ANNOTATIONS + "Generated;");
  }

  @Override
  public boolean apply(ClassNode type, Loader loader) {
    boolean isChanged = false;
    for (MethodNode method : isWrapper(type) ? type.methods : List.<MethodNode>of()) {
      Optional<FieldInsnNode> timer = field(method, Opcodes.GETSTATIC, "L" + TimerCode.TIMER + ";");
      Optional<MethodInsnNode> call =
          Methods.calls(method).stream()
              .filter(
                  each ->
                      each.name.equals(method.name)
                          && !each.owner.matches("dev/warptime/(Scope|NamedTimer|opencl/OpenCL)"))
              .findFirst();
      if (timer.isPresent() && call.isPresent()) {
        method.instructions.insert(timer.get(), chooseTimer(method, call.get()));
        isChanged = true;
      }
    }
    return isChanged;
  }

  private static Optional<FieldInsnNode> field(
      MethodNode method, int opcode, String descriptorPrefix) {
    return Methods.instructions(method, FieldInsnNode.class).stream()
        .filter(field -> field.getOpcode() == opcode && field.desc.startsWith(descriptorPrefix))
        .findFirst();
  }

  private static InsnList chooseTimer(MethodNode method, MethodInsnNode call) {
    InsnList code = new InsnList();
    Optional<FieldInsnNode> delegate = field(method, Opcodes.GETFIELD, "L");
    if (delegate.isPresent()) {
      code.add(new VarInsnNode(Opcodes.ALOAD, 0));
      code.add(delegate.get().clone(Map.of()));
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;"));
    } else {
      code.add(new LdcInsnNode(Type.getObjectType(call.owner)));
    }
    code.add(new LdcInsnNode(call.name + call.desc));
    code.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            TimerCode.PROBES,
            "unlessTimedInPlace",
            "(L"
                + TimerCode.TIMER
                + ";Ljava/lang/Class;Ljava/lang/String;)L"
                + TimerCode.TIMER
                + ";"));
    return code;
  }

  static boolean timesItself(Class<?> target, String method) {
    Map<String, Boolean> known = TIMES_ITSELF.get(target);
    Boolean answer = known.get(method);
    if (answer == null) {
      answer = resolve(target, method).map(Wrappers::keepsItsTimer).orElse(false);
      known.put(method, answer);
    }
    return answer;
  }

  /** A wrapper knows more than a pattern does, such as whether to sync. */
  private static boolean keepsItsTimer(int probe) {
    boolean isAskedFor = Probes.get(probe).reason() == Probe.Reason.ASKED_FOR;
    if (!isAskedFor) {
      Throttle.INSTANCE.forget(Probes.get(probe).name());
      Probes.silence(probe);
    }
    return isAskedFor;
  }

  /**
   * Returns the probe of the method that would run. Class files are read, because reflection would
   * load types.
   */
  private static Optional<Integer> resolve(Class<?> target, String method) {
    List<Class<?>> types =
        Stream.<Class<?>>iterate(target, Objects::nonNull, Class::getSuperclass)
            .collect(Collectors.toCollection(ArrayList::new));
    for (int i = 0; i < types.size(); i++) {
      Class<?> type = types.get(i);
      types.addAll(List.of(type.getInterfaces()));
      if (type.getClassLoader() != null) {
        Loader loader = Loader.of(type.getClassLoader());
        String name = Type.getInternalName(type);
        Integer probe = loader.timedInPlace.getOrDefault(name, Map.of()).get(method);
        if (probe != null
            || loader
                .declaration(name)
                .filter(declared -> hasOwnBody(declared, method))
                .isPresent()) {
          return Optional.ofNullable(probe);
        }
      }
    }
    return Optional.empty();
  }

  /** A bridge with no probe passes the call on to a superclass. */
  private static boolean hasOwnBody(ClassNode type, String method) {
    return type.methods.stream()
        .anyMatch(
            each ->
                method.equals(each.name + each.desc)
                    && !Methods.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_BRIDGE, each));
  }
}
