package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test in which Oclgrind reported a bad memory access. It starts its log anew for each
 * context.
 */
public final class OclgrindLog implements AfterEachCallback {
  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    String log = System.getenv("OCLGRIND_LOG");
    if (log != null) {
      assertThat(Files.readString(Path.of(log))).isEmpty();
    }
  }
}
