package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;
import static dev.warptime.processor.Declarations.owner;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Reads a method or constructor as the wrapper must declare it, with no body yet. Throws {@link
 * HiddenTypeException} for one that the wrapper cannot write.
 */
final class SignatureReader {
  private static final List<Modifier> KEPT_MODIFIERS =
      List.of(Modifier.PUBLIC, Modifier.PROTECTED, Modifier.STATIC);

  private final Hierarchy hierarchy;
  private final TypeTranslator wrapperScope;
  private final Types types;

  SignatureReader(Hierarchy hierarchy, TypeTranslator wrapperScope, Types types) {
    this.hierarchy = hierarchy;
    this.wrapperScope = wrapperScope;
    this.types = types;
  }

  MethodSpec constructor(ExecutableElement constructor) {
    return read(constructor, MethodSpec.constructorBuilder(), index -> true).build();
  }

  MethodSpec method(MethodFamily family) {
    ExecutableElement method = family.effective();
    List<? extends TypeMirror> thrown = hierarchy.asMember(method).getThrownTypes();
    MethodSpec.Builder signature =
        read(
            method,
            MethodSpec.methodBuilder(method.getSimpleName().toString()),
            index -> family.allowsThrowing(thrown.get(index)));
    // Of two interfaces' clauses, either may hold the narrower exception.
    for (ExecutableElement rival : family.rivals()) {
      for (TypeMirror type : hierarchy.asMember(rival).getThrownTypes()) {
        if (type.getKind() == TypeKind.DECLARED && family.allowsThrowing(type)) {
          signature.addException(wrapperScope.translate(type));
        }
      }
    }
    return signature.build();
  }

  private MethodSpec.Builder read(
      ExecutableElement element, MethodSpec.Builder signature, IntPredicate keepsThrown) {
    DeclaredType declaringType = hierarchy.asSupertype(owner(element));
    // The members of a raw type are erased whole, their own type parameters included (JLS 4.8).
    boolean erased = isRaw(declaringType) && !is(Modifier.STATIC, element);
    List<? extends TypeParameterElement> variables =
        erased ? List.of() : element.getTypeParameters();
    TypeTranslator scope = wrapperScope.inside(declaringType).declaring(variables);

    KEPT_MODIFIERS.stream().filter(m -> is(m, element)).forEach(signature::addModifiers);
    variables.forEach(variable -> signature.addTypeVariable(scope.declaration(variable)));
    List<AnnotationSpec> annotations = annotations(element, element, scope);
    signature.addAnnotations(annotations);
    if (element.getKind() == ElementKind.METHOD) {
      signature.returns(without(annotations, translate(element.getReturnType(), scope, erased)));
    }
    NameAllocator names = new NameAllocator();
    for (VariableElement parameter : element.getParameters()) {
      List<AnnotationSpec> own = annotations(parameter, element, scope);
      TypeName parameterType = without(own, translate(parameter.asType(), scope, erased));
      signature.addParameter(
          ParameterSpec.builder(parameterType, names.newName(parameter.getSimpleName().toString()))
              .addAnnotations(own)
              .build());
    }
    for (int i = 0; i < element.getThrownTypes().size(); i++) {
      if (keepsThrown.test(i)) {
        signature.addException(translate(element.getThrownTypes().get(i), scope, erased));
      }
    }
    return signature.varargs(element.isVarArgs());
  }

  private TypeName translate(TypeMirror type, TypeTranslator scope, boolean erased) {
    return scope.translate(erased && type.getKind() != TypeKind.VOID ? types.erasure(type) : type);
  }

  private static boolean isRaw(DeclaredType type) {
    boolean generic = !((TypeElement) type.asElement()).getTypeParameters().isEmpty();
    return (generic && type.getTypeArguments().isEmpty())
        || (type.getEnclosingType().getKind() == TypeKind.DECLARED
            && isRaw((DeclaredType) type.getEnclosingType()));
  }

  private List<AnnotationSpec> annotations(
      Element annotated, ExecutableElement member, TypeTranslator scope) {
    return scope.annotations().copy(AnnotationRules.forMember(annotated, member, hierarchy.type));
  }

  /**
   * One annotation can apply to a declaration and its type, and be reported on both (JLS 9.7.4).
   */
  private static TypeName without(List<AnnotationSpec> onDeclaration, TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(without(onDeclaration, array.componentType()))
          .annotated(array.annotations());
    }
    List<AnnotationSpec> rest = new ArrayList<>(type.annotations());
    return rest.removeAll(onDeclaration) ? type.withoutAnnotations().annotated(rest) : type;
  }
}
