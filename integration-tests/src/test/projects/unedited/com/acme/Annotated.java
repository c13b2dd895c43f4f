package com.acme;

import dev.warptime.annotation.CostSlot;
import dev.warptime.annotation.Timed;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Has all that a wrapper cannot time, and prints all that rewriting must not change. */
public final class Annotated implements Serializable {
  @Timed
  record Box(int size) {
    int area() {
      return size * size;
    }
  }

  public interface Store {
    @Timed
    long get(long key, double scale);
  }

  public static class Disk implements Store {
    @Override
    public long get(long key, double scale) {
      return (long) (key * scale);
    }
  }

  @Timed
  private static int factorial(int n) {
    return n == 0 ? 1 : n * factorial(n - 1);
  }

  @Timed
  private synchronized int divide(long by, @CostSlot int slot) {
    try {
      return (int) (slot / by);
    } finally {
      System.out.println("finally");
    }
  }

  @Timed("later")
  CompletableFuture<String> later() {
    return CompletableFuture.supplyAsync(() -> "done");
  }

  @Timed("lazy")
  IntStream lazy() {
    return IntStream.range(0, 3);
  }

  public static void main(String[] arguments) {
    Annotated program = new Annotated();
    System.out.println(factorial(4) + " " + new Box(3).area() + " " + new Disk().get(4, 1.5));
    System.out.println(program.later().join() + " " + program.lazy().sum() + " " + program.divide(1, 2));
    try {
      program.divide(0, 2);
    } catch (ArithmeticException e) {
      System.out.println(Arrays.toString(e.getStackTrace()));
    }
    System.out.println(ObjectStreamClass.lookup(Annotated.class).getSerialVersionUID());
    System.out.println(Annotated.class.getDeclaredMethods().length + " " + Annotated.class.getDeclaredFields().length);
  }
}
