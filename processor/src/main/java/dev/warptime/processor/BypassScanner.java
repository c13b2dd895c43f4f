package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Walks an analysed class, and finds the objects and calls in it that will not be timed. */
final class BypassScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final BypassNotes notes;
  private final ExistingWrappers wrappers;
  private final PlainClCalls plainCalls;

  BypassScanner(JavacTask task) {
    trees = Trees.instance(task);
    notes = new BypassNotes(trees);
    wrappers = new ExistingWrappers(task.getElements(), task.getTypes());
    plainCalls = new PlainClCalls(task.getElements(), notes);
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof TypeElement type
        && type.getKind().isClass()
        && !is(Modifier.ABSTRACT, type)) {
      // In this order, since loading meta-annotations can make javac warn of missing classes.
      wrappers
          .missedByInstancesOf(type)
          .filter(wrapper -> AnnotationKind.COMPONENT.isOn(type))
          .ifPresent(wrapper -> noteScanned(type, wrapper));
    }
    return super.visitClass(tree, null);
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree tree, @Nullable Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof ExecutableElement constructor
        && trees.getElement(new TreePath(getCurrentPath(), tree.getIdentifier()))
            instanceof TypeElement type
        && !isArgumentOfWrap()) {
      checkInstance(type, constructor, "new %s(...)");
    }
    return super.visitNewClass(tree, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof ExecutableElement constructor
        && constructor.getKind() == ElementKind.CONSTRUCTOR) {
      checkInstance(Declarations.owner(constructor), constructor, "%s::new");
    }
    checkStaticMember();
    return super.visitMemberReference(tree, null);
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
    checkStaticMember();
    return super.visitMemberSelect(tree, null);
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
    checkStaticMember();
    return null;
  }

  private void checkStaticMember() {
    Element member = trees.getElement(getCurrentPath());
    if (member == null
        || !(member.getKind() == ElementKind.METHOD || member.getKind() == ElementKind.FIELD)
        || !is(Modifier.STATIC, member)) {
      return;
    }
    plainCalls.see(member, getCurrentPath());
    if (member instanceof ExecutableElement method && !isInside(method)) {
      user()
          .flatMap(user -> wrappers.forwarding(method, user))
          .ifPresent(wrapper -> noteStaticCall(method, wrapper));
    }
  }

  private void checkInstance(TypeElement type, ExecutableElement constructor, String spelling) {
    Optional<TypeElement> wrapper = user().flatMap(user -> wrappers.extending(type, user));
    if (wrapper.isPresent()) {
      notes.add(
          getCurrentPath(),
          Fault.UNTIMED_INSTANCE,
          "This " + type.getSimpleName() + " is not timed",
          (is(Modifier.PRIVATE, constructor)
                  ? "Remove \"private\" from the constructor and write "
                  : "Write ")
              + spelling.replace("%s", wrapper.get().getSimpleName()));
    }
  }

  private void noteStaticCall(ExecutableElement method, TypeElement wrapper) {
    notes.add(
        getCurrentPath(),
        Fault.UNTIMED_CALL,
        "This call of " + method.getSimpleName() + " is not timed",
        "Call " + wrapper.getSimpleName() + "." + method.getSimpleName());
  }

  private void noteScanned(TypeElement type, TypeElement wrapper) {
    boolean isOwn = wrapper.getSimpleName().contentEquals(Request.simpleWrapperName(type));
    notes.add(
        getCurrentPath(),
        Fault.SCANNED_TYPE,
        "A container's scan makes a plain " + type.getSimpleName() + ", which is not timed",
        (isOwn ? "Register " : "Register an object that goes through ")
            + wrapper.getSimpleName()
            + " in place of scanning this class");
  }

  /** An interface's wrapper times the object, and a second wrapper inside would count it twice. */
  private boolean isArgumentOfWrap() {
    TreePath parent = getCurrentPath().getParentPath();
    return parent.getLeaf() instanceof MethodInvocationTree
        && trees.getElement(parent) instanceof ExecutableElement method
        && method.getSimpleName().contentEquals("wrap")
        && Marker.GENERATED.isOn(Declarations.owner(method));
  }

  /** The time of a recursive call is in the outer call's already. */
  private boolean isInside(ExecutableElement method) {
    for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof MethodTree && method.equals(trees.getElement(path))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the class whose code is being read. */
  private Optional<Element> user() {
    TreePath path = getCurrentPath();
    while (path != null && !(path.getLeaf() instanceof ClassTree)) {
      path = path.getParentPath();
    }
    return Optional.ofNullable(path).map(trees::getElement);
  }
}
