package app;

import dev.warptime.annotation.Timed;

class Main extends LateParent<String> {
  @Timed(LateParent.NAME)
  void own() {}

  public static void main(String[] arguments) {
    Main main = new TimedMain();
    main.own();
    System.out.println(main.echo("inherited"));
  }
}
