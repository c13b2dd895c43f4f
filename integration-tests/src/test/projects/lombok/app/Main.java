package app;

import dev.warptime.annotation.Timed;
import lombok.Getter;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;

@Timed
@RequiredArgsConstructor
class Main {
  @Getter @NonNull private final String name;

  String greet(@NonNull String greeting) {
    return greeting + " " + getName();
  }

  public static void main(String[] arguments) {
    System.out.println(new TimedMain("Lombok").greet("hello"));
  }
}
