package dev.warptime.it;

import dev.warptime.examples.Gpu;
import java.util.Optional;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips device tests, loudly, on a machine with no OpenCL platform. With CI=true it fails them. */
public final class NeedsOpenCL implements ExecutionCondition {
  private static final String MISSING =
      "There is no OpenCL platform. scripts/test installs one (Debian's pocl-opencl-icd).";

  private static final boolean AVAILABLE = probe();

  private static boolean probe() {
    Optional<Gpu> gpu = Gpu.open();
    gpu.ifPresent(Gpu::close);
    return gpu.isPresent();
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    if (AVAILABLE) {
      return ConditionEvaluationResult.enabled("There is an OpenCL platform");
    }
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      throw new IllegalStateException(MISSING + " With CI=true, device tests may not be skipped.");
    }
    System.err.println("*** SKIPPING DEVICE TESTS in " + context.getDisplayName() + ". " + MISSING);
    return ConditionEvaluationResult.disabled(MISSING);
  }
}
