package dev.warptime.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.google.common.base.CaseFormat;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes every use that one wrapper makes of the runtime. */
final class TimerCode {
  static final ClassName PROFILER = ClassName.get("dev.warptime", "Profiler");
  static final ClassName OPENCL = ClassName.get("dev.warptime.opencl", "OpenCL");

  private static final ClassName NAMED_TIMER = ClassName.get("dev.warptime", "NamedTimer");
  private static final ClassName SCOPE = ClassName.get("dev.warptime", "Scope");

  private final Namespace namespace;
  private final Map<String, FieldSpec> handles = new LinkedHashMap<>();

  TimerCode(Namespace namespace) {
    this.namespace = namespace;
  }

  /** Returns a name for a local variable that no parameter has. */
  static String local(String wish, MethodSpec method) {
    return Namespace.fresh(
        wish, n -> method.parameters().stream().anyMatch(p -> p.name().equals(n)));
  }

  /** Rethrowing a catch parameter needs no cast and no wider throws clause (JLS 11.2.2). */
  CodeBlock around(
      CodeBlock call,
      UnaryOperator<CodeBlock> toStatement,
      Wrapper.Timer timer,
      MethodSpec method) {
    String scope = local("scope", method);
    String failure = local("failure", method);
    CodeBlock.Builder code = CodeBlock.builder();
    code.addStatement("$T $L = $L", namespace.refer(SCOPE), scope, open(timer, method));
    code.beginControlFlow("try");
    if (timer.slot() != null) {
      code.addStatement("$L.chargeTo($L)", scope, timer.slot());
    }
    CodeBlock result =
        timer.returnsAsynchronous() ? CodeBlock.of("$L.untilComplete($L)", scope, call) : call;
    return code.addStatement(toStatement.apply(result))
        .nextControlFlow("catch ($T $L)", namespace.refer(ClassName.get(Throwable.class)), failure)
        .addStatement("$L.fail()", scope)
        .addStatement("throw $L", failure)
        .nextControlFlow("finally")
        .addStatement("$L.close()", scope)
        .endControlFlow()
        .build();
  }

  private CodeBlock open(Wrapper.Timer timer, MethodSpec method) {
    CodeBlock handle = CodeBlock.of("$L.$L", namespace.holder(), declareHandle(timer, method));
    return timer.queues().isEmpty()
        ? CodeBlock.of("$L.open()", handle)
        : CodeBlock.of(
            "$L.open($L, $L)",
            namespace.staticOwner(OPENCL),
            handle,
            WrapperWriter.list(timer.queues().stream()));
  }

  private String declareHandle(Wrapper.Timer timer, MethodSpec method) {
    String wish = CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, method.name());
    String name = Namespace.fresh(wish, handles::containsKey);
    handles.put(
        name,
        FieldSpec.builder(namespace.refer(NAMED_TIMER), name, STATIC, FINAL)
            .initializer(
                "$L.$L$L",
                namespace.staticOwner(PROFILER),
                timer.timing().handle(timer.name()),
                timer.returnsLazy() ? ".withLazyResult()" : "")
            .build());
    return name;
  }

  /** Returns the nested class that holds the handles, if any were declared. */
  Optional<TypeSpec> holder() {
    return handles.isEmpty()
        ? Optional.empty()
        : Optional.of(
            TypeSpec.classBuilder(namespace.holder())
                .addJavadoc("A class of its own, so ready even while the supertype initialises.\n")
                .addAnnotation(namespace.refer(Marker.GENERATED.className))
                .addModifiers(PRIVATE, STATIC, FINAL)
                .addFields(handles.values())
                .build());
  }
}
