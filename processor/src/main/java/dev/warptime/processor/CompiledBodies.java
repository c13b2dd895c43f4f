package dev.warptime.processor;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Reads the code of methods that come as class files. */
final class CompiledBodies {
  private final Elements elements;
  private final Filer filer;

  CompiledBodies(Elements elements, Filer filer) {
    this.elements = elements;
    this.filer = filer;
  }

  /** Overloads with as many parameters are read as one. Nothing is returned without the file. */
  Optional<MethodBody> read(ExecutableElement method) {
    return classFile(Declarations.owner(method)).map(bytes -> bodyIn(parse(bytes), method));
  }

  private Optional<byte[]> classFile(TypeElement type) {
    String path = elements.getBinaryName(type).toString().replace('.', '/') + ".class";
    // The compiler's own copy of the JDK has no code under --release, so take the running one.
    try (InputStream jdk = ClassLoader.getPlatformClassLoader().getResourceAsStream(path)) {
      if (jdk != null) {
        return Optional.of(jdk.readAllBytes());
      }
    } catch (IOException e) {
      return Optional.empty();
    }
    ModuleElement module = elements.getModuleOf(type);
    String inModule = module == null ? "" : module.getQualifiedName() + "/";
    return find(StandardLocation.CLASS_PATH, "", path)
        .or(() -> find(StandardLocation.MODULE_PATH, inModule, path))
        .or(() -> find(StandardLocation.CLASS_OUTPUT, "", path));
  }

  private Optional<byte[]> find(StandardLocation location, String module, String path) {
    try (InputStream file = filer.getResource(location, module, path).openInputStream()) {
      return Optional.of(file.readAllBytes());
    } catch (IOException | RuntimeException e) {
      // Compilers differ in what they throw for a missing file, or a location that is not in use.
      return Optional.empty();
    }
  }

  private static ClassNode parse(byte[] classFile) {
    // ASM refuses a version newer than itself, though the instructions stay the same.
    ByteBuffer.wrap(classFile).putInt(4, Opcodes.V17);
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return type;
  }

  private static MethodBody bodyIn(ClassNode type, ExecutableElement method) {
    Set<Integer> classReads = new HashSet<>();
    Set<String> ownCalls = new HashSet<>();
    Set<String> superCalls = new HashSet<>();
    List<AbstractInsnNode> code = codeOf(type, method);
    for (MethodInsnNode call : Iterables.filter(code, MethodInsnNode.class)) {
      if (call.name.equals("getClass")) {
        // Older javacs check for null by calling getClass() and dropping the result.
        if (call.getPrevious() instanceof VarInsnNode receiver
            && call.getNext().getOpcode() != Opcodes.POP) {
          classReads.add(receiver.var);
        }
      } else if (call.owner.equals(type.name)) {
        ownCalls.add(call.name);
      } else if (call.getOpcode() == Opcodes.INVOKESPECIAL) {
        superCalls.add(call.name);
      }
    }
    boolean acceptsOtherTypes =
        code.stream().anyMatch(step -> testsArgumentForOtherType(step, type));
    return new MethodBody(
        classReads.contains(0), classReads.contains(1) && !acceptsOtherTypes, ownCalls, superCalls);
  }

  private static boolean testsArgumentForOtherType(AbstractInsnNode step, ClassNode type) {
    return step.getOpcode() == Opcodes.INSTANCEOF
        && !((TypeInsnNode) step).desc.equals(type.name)
        && step.getPrevious() instanceof VarInsnNode tested
        && tested.var == 1;
  }

  private static List<AbstractInsnNode> codeOf(ClassNode type, ExecutableElement method) {
    return type.methods.stream()
        .filter(m -> method.getSimpleName().contentEquals(m.name))
        .filter(m -> Type.getArgumentCount(m.desc) == method.getParameters().size())
        .filter(m -> (m.access & Opcodes.ACC_STATIC) == 0)
        .flatMap(m -> Arrays.stream(m.instructions.toArray()))
        .toList();
  }
}
