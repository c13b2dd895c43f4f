package dev.warptime.processor;

import com.google.auto.service.AutoService;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Refuses annotations in local and anonymous classes. A processor is never shown those, so this is
 * a javac plug-in, which starts by itself from the processor path.
 */
@AutoService(Plugin.class)
public final class LocalUseCheck implements Plugin {

  /** Called by javac. */
  public LocalUseCheck() {}

  @Override
  public String getName() {
    return "WarptimeLocalUseCheck";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    Trees trees = Trees.instance(task);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
              TreePath path = trees.getPath(event.getTypeElement());
              if (path != null) {
                new Scanner(trees).scan(path, null);
              }
            }
          }
        });
  }

  private static final class Scanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;

    Scanner(Trees trees) {
      this.trees = trees;
    }

    @Override
    public @Nullable Void visitAnnotation(AnnotationTree annotation, @Nullable Void unused) {
      TreePath path = getCurrentPath();
      if (isLocal(path)
          && trees.getElement(new TreePath(path, annotation.getAnnotationType()))
              instanceof TypeElement type) {
        Marker.named(type.getQualifiedName().toString())
            .filter(marker -> marker != Marker.NOT_TIMED)
            .ifPresent(marker -> refuse(marker, path));
      }
      return null;
    }

    private static boolean isLocal(TreePath path) {
      for (Tree around : path) {
        if (around instanceof BlockTree
            || around instanceof NewClassTree
            || around instanceof LambdaExpressionTree) {
          return true;
        }
      }
      return false;
    }

    private void refuse(Marker marker, TreePath path) {
      String message =
          marker
              + " is in a local class, anonymous class or lambda, which no wrapper can extend. Make"
              + " it a member class, or time the body: try (Scope scope ="
              + " Profiler.timer(\"name\").open()) { ... }"
              + (marker == Marker.TIMED_EXTERNAL ? "" : AgentCure.SENTENCE);
      trees.printMessage(
          Diagnostic.Kind.ERROR,
          Fault.LOCAL_TYPE.tagged(message),
          path.getLeaf(),
          path.getCompilationUnit());
    }
  }
}
