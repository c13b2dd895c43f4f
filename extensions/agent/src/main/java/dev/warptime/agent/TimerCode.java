package dev.warptime.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts around a method's body what a generated wrapper puts around its call. */
final class TimerCode {
  static final String PROBES = Type.getInternalName(Probes.class);
  static final String TIMER = "dev/warptime/NamedTimer";

  private static final String SCOPE = "dev/warptime/Scope";

  private final ClassNode owner;
  private final MethodNode method;
  private final Type[] parameters;

  /** The local variable that holds the scope. */
  private final int scope;

  TimerCode(ClassNode owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    parameters = Type.getArgumentTypes(method.desc);
    scope = method.maxLocals;
  }

  /** Returns the probes of a rewritten class by name and descriptor, those of bridges included. */
  static Map<String, Integer> probesIn(ClassNode type) {
    Map<String, Integer> probes = new HashMap<>();
    for (MethodNode method : type.methods) {
      for (MethodInsnNode call : Methods.calls(method)) {
        if (call.owner.equals(PROBES)
            && call.name.equals("timer")
            && call.getPrevious() instanceof LdcInsnNode id) {
          probes.put(method.name + method.desc, (Integer) id.cst);
          for (MethodNode bridge : Methods.bridgesTo(method, type)) {
            probes.put(bridge.name + bridge.desc, (Integer) id.cst);
          }
        }
      }
    }
    return probes;
  }

  /**
   * Rewrites the method.
   *
   * @param queuesMatter whether its parameters that are queues choose the device
   * @param slotParameter the index of its {@code @CostSlot}, or -1
   */
  void surround(int probe, boolean queuesMatter, int slotParameter, boolean returnsAsynchronous) {
    InsnList code = method.instructions;
    Methods.instructions(method, FrameNode.class)
        .forEach(frame -> frame.local = withScope(frame.local));
    LabelNode handler = new LabelNode();
    LabelNode start = new LabelNode();
    List<LineNumberNode> lines = Methods.instructions(method, LineNumberNode.class);
    code.insert(start);
    code.insert(open(probe, queuesMatter, slotParameter));
    if (!lines.isEmpty()) {
      // So that an overflow of the stack in the timer has a line too.
      LabelNode first = new LabelNode();
      code.insert(new LineNumberNode(lines.get(0).line, first));
      code.insert(first);
    }
    boolean coversCode = false;
    for (AbstractInsnNode each = start; each != null; each = each.getNext()) {
      boolean returns = each.getOpcode() >= Opcodes.IRETURN && each.getOpcode() <= Opcodes.RETURN;
      if (returns) {
        // The handler must not cover the close, which can throw under the setting check.
        LabelNode end = new LabelNode();
        code.insertBefore(each, end);
        cover(start, end, handler, coversCode);
        code.insertBefore(each, close(returnsAsynchronous));
        start = new LabelNode();
        code.insert(each, start);
      }
      coversCode = !returns && (coversCode || each.getOpcode() >= 0);
    }
    code.add(handler);
    cover(start, handler, handler, coversCode);
    code.add(fail());
  }

  /** Last in the table, so that the method's own handlers come first. */
  private void cover(LabelNode start, LabelNode end, LabelNode handler, boolean hasCode) {
    if (hasCode) {
      method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
    }
  }

  private List<Object> withScope(List<Object> locals) {
    int used =
        locals.size()
            + Collections.frequency(locals, Opcodes.LONG)
            + Collections.frequency(locals, Opcodes.DOUBLE);
    List<Object> all = new ArrayList<>(locals);
    all.addAll(Collections.nCopies(scope - used, Opcodes.TOP));
    all.add(SCOPE);
    return all;
  }

  private InsnList open(int probe, boolean queuesMatter, int slotParameter) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(probe));
    code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, "timer", "(I)L" + TIMER + ";"));
    // Overrides have names of their own, unless an annotation gives one.
    if (!Probes.get(probe).timing().value().isEmpty()
        && !Methods.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, method)) {
      code.add(new VarInsnNode(Opcodes.ALOAD, 0));
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;"));
      code.add(new LdcInsnNode(Type.getObjectType(owner.name)));
      code.add(new LdcInsnNode(method.name + method.desc));
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              PROBES,
              "unlessOverridden",
              "(L"
                  + TIMER
                  + ";Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/String;)L"
                  + TIMER
                  + ";"));
    }
    int[] queues =
        !queuesMatter
            ? new int[0]
            : IntStream.range(0, parameters.length)
                .filter(i -> parameters[i].getDescriptor().equals(Methods.QUEUE))
                .toArray();
    if (queues.length == 0) {
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC, PROBES, "open", "(L" + TIMER + ";)L" + SCOPE + ";"));
    } else {
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC, PROBES, "orInert", "(L" + TIMER + ";)L" + TIMER + ";"));
      code.add(new LdcInsnNode(queues.length));
      code.add(new TypeInsnNode(Opcodes.ANEWARRAY, Type.getType(Methods.QUEUE).getInternalName()));
      for (int i = 0; i < queues.length; i++) {
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new LdcInsnNode(i));
        code.add(load(queues[i]));
        code.add(new InsnNode(Opcodes.AASTORE));
      }
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              Bridge.JOCL.prefix + "OpenCL",
              "open",
              "(L" + TIMER + ";[" + Methods.QUEUE + ")L" + SCOPE + ";"));
    }
    code.add(new VarInsnNode(Opcodes.ASTORE, scope));
    if (slotParameter >= 0) {
      code.add(new VarInsnNode(Opcodes.ALOAD, scope));
      code.add(load(slotParameter));
      code.add(callOnScope("chargeTo", "(I)V"));
    }
    return code;
  }

  private VarInsnNode load(int parameter) {
    int local =
        (Methods.is(Opcodes.ACC_STATIC, method) ? 0 : 1)
            + Stream.of(parameters).limit(parameter).mapToInt(Type::getSize).sum();
    return new VarInsnNode(parameters[parameter].getOpcode(Opcodes.ILOAD), local);
  }

  private InsnList close(boolean followsResult) {
    InsnList code = new InsnList();
    if (followsResult) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new VarInsnNode(Opcodes.ALOAD, scope));
      code.add(new InsnNode(Opcodes.SWAP));
      code.add(callOnScope("untilComplete", "(Ljava/lang/Object;)Ljava/lang/Object;"));
      code.add(new InsnNode(Opcodes.POP));
    }
    code.add(new VarInsnNode(Opcodes.ALOAD, scope));
    code.add(callOnScope("close", "()V"));
    return code;
  }

  private InsnList fail() {
    InsnList code = new InsnList();
    Object[] locals = withScope(List.of()).toArray();
    code.add(
        new FrameNode(
            Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    code.add(new VarInsnNode(Opcodes.ALOAD, scope));
    code.add(callOnScope("fail", "()V"));
    code.add(close(/* followsResult= */ false));
    code.add(new InsnNode(Opcodes.ATHROW));
    return code;
  }

  private static MethodInsnNode callOnScope(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKEINTERFACE, SCOPE, name, descriptor);
  }
}
