package dev.warptime.processor;

import static java.util.stream.Collectors.toSet;

import com.google.auto.service.AutoService;
import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;

/**
 * Generates {@code TimedSolver} for each annotated {@code Solver}. With {@code
 * -Awarptime.enabled=false} it writes the same types with no timing in them.
 */
@AutoService(Processor.class)
public final class WarptimeProcessor extends AbstractProcessor {
  private static final String ENABLED_OPTION = "warptime.enabled";

  /** The origins that wait for a later round, each with what it waits for. */
  private final Map<Origin, String> deferred = new LinkedHashMap<>();

  /** The origins to read once more, because javac may have hidden a method of theirs. */
  private final Set<Origin> doubtful = new LinkedHashSet<>();

  private final Set<Origin> metBefore = new HashSet<>();
  private final WrapperFiles files = new WrapperFiles();
  private boolean enabled;

  /** Called by the compiler. */
  public WarptimeProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Arrays.stream(Marker.values()).map(m -> m.className.canonicalName()).collect(toSet());
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(ENABLED_OPTION);
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    String option = environment.getOptions().get(ENABLED_OPTION);
    enabled = !"false".equalsIgnoreCase(option);
    if (enabled && option != null && !option.equalsIgnoreCase("true")) {
      String message = "-A" + ENABLED_OPTION + " must be true or false, not \"" + option + "\".";
      environment
          .getMessager()
          .printMessage(Diagnostic.Kind.ERROR, Fault.BAD_OPTION.tagged(message));
    }
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed ones fail -Xlint:processing -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment environment) {
    if (!environment.processingOver()) {
      generate(origins(annotations, environment));
    } else if (!environment.errorRaised()) {
      deferred.forEach(this::reportUnresolved);
    }
    return true;
  }

  private Set<Origin> origins(
      Set<? extends TypeElement> annotations, RoundEnvironment environment) {
    Set<Origin> origins = new LinkedHashSet<>(deferred.keySet());
    origins.addAll(doubtful);
    deferred.clear();
    doubtful.clear();
    for (TypeElement annotation : annotations) {
      Marker marker = Marker.named(annotation.getQualifiedName().toString()).orElseThrow();
      if (marker != Marker.GENERATED) {
        for (Element annotated : environment.getElementsAnnotatedWith(annotation)) {
          Origin origin = Origin.of(annotated, marker, elements());
          if (origin.hasName(elements())) {
            origins.add(origin);
          } else {
            String message =
                marker
                    + " is in a class that no wrapper can name. Move it to an ordinary top-level class, in a file of its own."
                    + AgentCure.of(Fault.LOCAL_TYPE, annotated);
            processingEnv
                .getMessager()
                .printMessage(Diagnostic.Kind.ERROR, Fault.LOCAL_TYPE.tagged(message), annotated);
          }
        }
      }
    }
    return origins;
  }

  private void generate(Set<Origin> origins) {
    Map<Origin, List<Request>> requests = new LinkedHashMap<>();
    for (Origin origin : origins) {
      attempt(origin, findings -> requests.put(origin, origin.requests(elements(), findings)));
    }
    Round round =
        new Round(processingEnv, requests.values().stream().flatMap(List::stream).toList());
    requests.forEach(
        (origin, wishes) -> {
          boolean isNew = metBefore.add(origin);
          for (Request request : wishes) {
            attempt(origin, findings -> generate(request, isNew, round, findings));
            if (Declarations.hasUnresolvedParameter(request.type())) {
              doubtful.add(origin);
            }
          }
        });
  }

  private void generate(Request request, boolean isNew, Round round, Findings findings) {
    if (isNew && Lombok.mayStillChange(request.type())) {
      throw new UnresolvedException("Lombok's output");
    }
    if (enabled && !round.modules.canUse(request.origin(), TimerCode.PROFILER.canonicalName())) {
      findings.error(
          request.origin(),
          Fault.NO_RUNTIME,
          "Wrappers need the runtime. Add the dependency dev.warptime:warptime-runtime, and in a"
              + " module \"requires dev.warptime\".");
      return;
    }
    try {
      new WrapperReader(request, round, findings)
          .read()
          .map(wrapper -> WrapperWriter.source(wrapper, enabled))
          .ifPresent(source -> files.write(request, source, round, findings));
    } catch (HiddenTypeException e) {
      findings.error(
          request.origin(),
          Fault.HIDDEN_TYPE,
          "%s cannot be wrapped, because %s. Make that type visible from the package of %s.",
          request.type().getSimpleName(),
          e.reason(),
          request.wrapperName());
    }
  }

  /** Runs one step for an origin, and then reports its findings or puts the origin off. */
  private void attempt(Origin origin, Consumer<Findings> step) {
    Findings findings = new Findings();
    try {
      step.accept(findings);
    } catch (UnresolvedException e) {
      deferred.put(origin, String.valueOf(e.getMessage()));
      return;
    } catch (RuntimeException e) {
      findings.error(
          origin.element(elements()),
          Fault.INTERNAL,
          "The processor failed on %s. Please report this.%n%s",
          origin.name(),
          Throwables.getStackTraceAsString(e));
    }
    findings.report(processingEnv.getMessager());
  }

  private void reportUnresolved(Origin origin, String missing) {
    attempt(
        origin,
        findings ->
            findings.error(
                origin.element(elements()),
                Fault.UNRESOLVED,
                "A wrapper for %s needs %s, which was never resolved. Check imports and dependencies.",
                origin.name(),
                missing));
  }

  private Elements elements() {
    return processingEnv.getElementUtils();
  }
}
