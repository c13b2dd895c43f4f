package dev.warptime.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Answers, for one round, what the module system lets a user's element see. */
final class Modules {
  private record Question(ModuleElement from, PackageElement to) {}

  private final Elements elements;
  private final Map<Question, Boolean> answers = new HashMap<>();

  Modules(Elements elements) {
    this.elements = elements;
  }

  boolean canUse(Element user, String qualifiedName) {
    ModuleElement home = elements.getModuleOf(user);
    return (home == null
            ? elements.getTypeElement(qualifiedName)
            : elements.getTypeElement(home, qualifiedName))
        != null;
  }

  boolean canUse(Element user, TypeElement type) {
    ModuleElement home = elements.getModuleOf(user);
    ModuleElement module = elements.getModuleOf(type);
    if (home == null || module == null || module.isUnnamed() || module.equals(home)) {
      return true;
    }
    // javac's look-up checks that the module is read. ecj's does not even check the export.
    return answers.computeIfAbsent(
        new Question(home, elements.getPackageOf(type)),
        question ->
            isExported(module, question) && canUse(user, type.getQualifiedName().toString()));
  }

  private static boolean isExported(ModuleElement module, Question question) {
    List<ModuleElement.ExportsDirective> exports = ElementFilter.exportsIn(module.getDirectives());
    // An automatic module exports everything, whether or not the compiler lists that.
    return exports.isEmpty()
        || exports.stream()
            .filter(
                export ->
                    question
                        .to
                        .getQualifiedName()
                        .contentEquals(export.getPackage().getQualifiedName()))
            .map(ModuleElement.ExportsDirective::getTargetModules)
            .anyMatch(
                targets -> targets == null || targets.isEmpty() || targets.contains(question.from));
  }
}
