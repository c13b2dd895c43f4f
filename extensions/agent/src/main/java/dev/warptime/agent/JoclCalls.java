package dev.warptime.agent;

import java.lang.invoke.LambdaMetafactory;
import org.jocl.CL;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends the calls of JOCL's {@code CL} to {@code ProfiledCL}, which has the same methods. */
final class JoclCalls implements Rewrite {
  private static final String CL = "org/jocl/CL";
  private static final String PROFILED = Bridge.JOCL.prefix + "ProfiledCL";

  private final Omissions omissions;

  JoclCalls(Omissions omissions) {
    this.omissions = omissions;
  }

  static boolean isJocl(String className) {
    return className.equals(CL) || className.startsWith(CL + "$");
  }

  @Override
  public boolean mayApply(ClassFile file) {
    return file.mentions(CL) && !isJocl(file.name());
  }

  @Override
  public boolean apply(ClassNode type, Loader loader) {
    boolean isChanged = false;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode each : method.instructions) {
        if (each instanceof MethodInsnNode call && isRecorded(call.owner, call.name)) {
          call.owner = PROFILED;
          isChanged = true;
        } else if (each instanceof InvokeDynamicInsnNode reference) {
          isChanged |= redirect(reference, type);
        } else if (each instanceof LdcInsnNode constant
            && Type.getObjectType(CL).equals(constant.cst)) {
          noteUnseen(type);
        }
      }
    }
    if (isChanged) {
      loader.link(Bridge.JOCL);
    }
    return isChanged;
  }

  private static boolean isRecorded(String owner, String method) {
    return owner.equals(CL) && method.startsWith("cl") && !method.endsWith("Native");
  }

  private boolean redirect(InvokeDynamicInsnNode reference, ClassNode type) {
    Object[] arguments = reference.bsmArgs;
    if (arguments.length < 2
        || !(arguments[1] instanceof Handle target)
        || !isRecorded(target.getOwner(), target.getName())) {
      return false;
    }
    // A serializable reference names its target in its serial form.
    if (arguments.length > 3
        && arguments[3] instanceof Integer flags
        && (flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
      noteUnseen(type);
      return false;
    }
    arguments[1] =
        new Handle(
            target.getTag(),
            PROFILED,
            target.getName(),
            target.getDesc(),
            /* isInterface= */ false);
    return true;
  }

  private void noteUnseen(ClassNode type) {
    omissions.add(
        "Calls of JOCL by reflection or by a serializable method reference are not recorded, and these classes may make some",
        type.name.replace('/', '.'));
  }
}
