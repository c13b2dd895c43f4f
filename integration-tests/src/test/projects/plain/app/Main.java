package app;

import java.util.List;

final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Store<String> store = TimedStore.wrap(() -> List.of("key"));
    System.out.println(store.keys() + " " + new TimedSolver().step(1));
  }
}
