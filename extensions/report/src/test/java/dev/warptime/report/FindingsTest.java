package dev.warptime.report;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.report.Samples.MS;
import static dev.warptime.report.Samples.flat;
import static dev.warptime.report.Samples.full;
import static dev.warptime.report.Samples.merged;
import static dev.warptime.report.Samples.timer;

import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static List<String> findings(Report report) {
    return Findings.of(report).stream().map(found -> found.topic() + ": " + found.text()).toList();
  }

  @Test
  void theFiguresAreToldInWords() {
    assertThat(findings(full(0)))
        .containsExactly(
            "Host time: 800 ms in timers. The largest parts: Solver.step (92.5%), Solver.push (7.5%).",
            "Device time: 400 ms in commands. The largest parts: kernel:push (75.0%), read (25.0%).",
            "Device idle: GPU was idle, or ran unobserved work, for 50.0% of the 800 ms from its first command to its last.",
            "Host blocked: 400 ms waiting for a device, summed over threads, which is 40.0% of the run. Where: read (100.0%).",
            "Transfers: Transfers took 100 ms and kernels 300 ms, so moving data is 25.0% of the two.",
            "Imbalance: Of 2 threads, main spent 1.50 times the mean in timers.",
            "Imbalance: The costliest of the 3 slots of Solver.push, slot 1, costs 2.00 times the mean.")
        .inOrder();
  }

  @Test
  void aMergedReportNamesTheRankThatHoldsTheOthersUp() {
    assertThat(findings(merged(flat(0, timer("a", 10 * MS)), flat(1, timer("a", 30 * MS)))))
        .contains(
            "Imbalance: The processes differ most in the exclusive time of a: 30.0 ms on rank 1, which is 1.50 times the mean.");
  }

  @Test
  void whatWasNotMeasuredIsNotMentionedAndAnEstimateSaysSo() {
    assertThat(findings(flat(0))).isEmpty();
    assertThat(findings(flat(0, timer("a", MS).estimated(Metric.EXCLUSIVE))))
        .containsExactly("Host time: About 1.00 ms in timers. The largest parts: a (100.0%).");
  }

  @Test
  void commandsThatRanSideBySideAreToldOf() {
    Profile p = full(0).profile();
    DeviceUse overlapped = new DeviceUse("GPU", 350 * MS, 350 * MS, false, p.commands());
    Profile profile =
        Profile.builder(p.window())
            .tree(p.tree())
            .devices(List.of(overlapped))
            .memory(p.memory())
            .build();

    assertThat(findings(Report.of(Samples.source(0, null), profile)))
        .contains("Overlap: Commands on GPU ran side by side: 400 ms of them fitted into 350 ms.");
  }
}
