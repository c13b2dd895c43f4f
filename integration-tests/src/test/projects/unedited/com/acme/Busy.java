package com.acme;

/** Has methods that are trivial, short, long, and short but enqueueing. */
public final class Busy {
  private static int total;

  static int trivial(int x) {
    return x + 1;
  }

  static int tiny(int x) {
    return Integer.bitCount(trivial(x));
  }

  static void ignored() {
    total += tiny(1);
  }

  static void mark(Device device, int i) {
    if (i % 50_000 == 0) {
      device.upload(1);
    }
  }

  static void step(Device device) throws InterruptedException {
    for (int i = 0; i < 50_000; i++) {
      total += tiny(i);
      mark(device, i);
    }
    Thread.sleep(50);
  }

  public static void main(String[] arguments) throws InterruptedException {
    Device device = new Device();
    for (int i = 0; i < 40; i++) {
      step(device);
    }
    ignored();
    System.out.println(total);
  }
}
