package dev.warptime.internal.text;

import dev.warptime.profile.Profile;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Drops the package from names such as {@code com.acme.Solver.step}, where no two then read alike.
 */
public final class ShortNames {
  /** Possessive, so that a long name costs neither stack nor backtracking. */
  private static final Pattern PACKAGE =
      Pattern.compile("^(?:\\p{Ll}[\\p{L}\\d_]*+\\.)++(?=\\p{Lu}[^.\\s]*+\\.)");

  private final Map<String, Integer> uses = new HashMap<>();

  /** Prepares to shorten any of these names. */
  public ShortNames(Collection<String> names) {
    for (String name : new HashSet<>(names)) {
      uses.merge(withoutPackage(name), 1, Integer::sum);
    }
  }

  /** Prepares to shorten the names in a profile's tree. */
  public static ShortNames in(Profile profile) {
    return new ShortNames(profile.tree().nodes().stream().map(node -> node.row().name()).toList());
  }

  /** Returns the shortest form that tells this name from the others. */
  public String of(String name) {
    String shorter = withoutPackage(name);
    return uses.getOrDefault(shorter, 0) == 1 ? shorter : name;
  }

  private static String withoutPackage(String name) {
    return PACKAGE.matcher(name).replaceFirst("");
  }
}
