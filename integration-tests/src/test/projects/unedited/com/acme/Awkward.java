package com.acme;

import dev.warptime.annotation.Timed;
import java.util.concurrent.CompletableFuture;

/** Has timed methods that a timer could call back into, count twice, or meet with a full stack. */
public final class Awkward {
  static class Base {
    @Timed("step")
    void step() {}
  }

  static class Derived extends Base {
    @Override
    void step() {
      super.step();
    }

    void other() {
      super.step();
    }
  }

  static class OwnFuture<T> extends CompletableFuture<T> {
    @Override
    @Timed("future")
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new OwnFuture<>();
    }
  }

  @Timed
  static class OwnThread extends Thread {
    @Override
    public long getId() {
      return super.getId();
    }

    @Override
    @Timed("thread")
    public void run() {}
  }

  /** What Kotlin makes of a companion's function with {@code @JvmStatic}. */
  @kotlin.Metadata
  static class Holder {
    static class Companion {
      @Timed("kotlin")
      void make() {}
    }

    static final Companion COMPANION = new Companion();

    @Timed("kotlin")
    static void make() {
      COMPANION.make();
    }
  }

  @Timed("deep")
  static void deep() {}

  static void overflow() {
    try {
      overflow();
    } catch (StackOverflowError e) {
      deep();
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    overflow();
    new Derived().step();
    new Derived().other();
    new OwnFuture<String>().newIncompleteFuture();
    Thread thread = new OwnThread();
    thread.start();
    thread.join();
    Holder.make();
    System.out.println("done");
  }
}
