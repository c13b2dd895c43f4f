package app;

class Main {
  void run() {
    @dev.warptime.annotation.Timed
    class Local {}
  }
}
