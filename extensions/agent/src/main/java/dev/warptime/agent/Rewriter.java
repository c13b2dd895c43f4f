package dev.warptime.agent;

import dev.warptime.internal.settings.NameFilter;
import dev.warptime.internal.totals.Notes;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;

/** Applies the rewrites to each class that loads. One that fails leaves the class as it was. */
final class Rewriter implements ClassFileTransformer {
  /** The JDK's generated classes, and Warptime itself. */
  private static final Pattern NEVER =
      Pattern.compile(
          "jdk/|sun/|com/sun/proxy/|dev/warptime/([^/]+$|(agent|annotation|balance|binding|internal|lwjgl|micrometer|opencl|profile|report|spark|spi|text)/)");

  private final Omissions omissions;

  private final List<Rewrite> rewrites;

  Rewriter(NameFilter patterns, Omissions omissions) {
    this.omissions = omissions;

    rewrites =
        List.of(
            new TimedMethods(patterns, omissions),
            new Wrappers(),
            new NativeCalls(omissions),
            new JoclCalls(omissions),
            new LwjglCalls());
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader classLoader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (classLoader == null
        || classLoader == ClassLoader.getPlatformClassLoader()
        || name == null
        || NEVER.matcher(name).lookingAt()) {
      return null;
    }
    try {
      return rewrite(new ClassFile(bytes, Loader.of(classLoader)), module);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      omissions.add(
          "These classes run unchanged and are not timed, because " + reason(e),
          name.replace('/', '.'));
      return null;
    }
  }

  private byte @Nullable [] rewrite(ClassFile file, Module module) {
    for (Bridge bridge : Bridge.values()) {
      if (file.mentions(bridge.prefix)) {
        file.loader.link(bridge);
      }
    }
    ClassNode type = null;
    boolean isChanged = false;
    for (Rewrite rewrite : rewrites) {
      if (rewrite.mayApply(file)) {
        type = type == null ? file.parse() : type;
        isChanged |= rewrite.apply(type, file.loader);
      }
    }
    if (type == null || !isChanged) {
      return null;
    }
    file.loader.requireRuntime();
    byte[] changed = file.write(type);
    if (module.isNamed()) {
      Agent.instrumentation()
          .redefineModule(
              module, file.loader.warptimeModules(), Map.of(), Map.of(), Set.of(), Map.of());
    }
    file.loader.timedInPlace.put(type.name, TimerCode.probesIn(type));
    return changed;
  }

  private static String reason(Throwable failure) {
    if (failure instanceof MethodTooLargeException || failure instanceof ClassTooLargeException) {
      return "they would pass the JVM's limit on size";
    }
    return failure instanceof UnsupportedOperationException
        ? Notes.reason(failure)
        : "of " + failure;
  }
}
