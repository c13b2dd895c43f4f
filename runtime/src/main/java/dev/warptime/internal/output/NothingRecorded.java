package dev.warptime.internal.output;

import dev.warptime.internal.settings.Settings;
import dev.warptime.internal.text.StandardStream;
import dev.warptime.profile.Profile;
import java.util.List;

/** Tells a user who asked for outputs why they are empty or missing. */
final class NothingRecorded {
  private static final String IS_OFF =
      "nothing was recorded, because warptime.enabled is false. Remove that setting to get the"
          + " outputs that were asked for";

  private static final String CAUSES =
      "nothing was recorded. The program may use new Solver in place of new TimedSolver, a bean that"
          + " a container made, or CL in place of ProfiledCL: run with"
          + " -javaagent:warptime-agent.jar to time those as they are. Or warptime.filter dropped"
          + " every timer, or the program turned profiling off or reset it";

  private NothingRecorded() {}

  /** Says nothing under the default settings, where Warptime may be only a library's dependency. */
  static void explain(Settings settings, Profile profile) {
    boolean wereAsked =
        !settings.outputs().isEmpty() || !List.of("stderr", "none").contains(settings.report());
    // Not Profile.isEmpty, for which a note is enough.
    boolean hasFigures =
        !profile.tree().nodes().isEmpty()
            || !profile.regions().isEmpty()
            || !profile.memory().byTimer().isEmpty();
    if (wereAsked && !hasFigures) {
      StandardStream.warn(settings.enabled() ? CAUSES : IS_OFF);
    }
  }
}
