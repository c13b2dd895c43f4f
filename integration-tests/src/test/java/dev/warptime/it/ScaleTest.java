package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Extremes of threads, names and memory, each in a JVM of its own. */
class ScaleTest {

  /** Each case prints one line of figures. */
  static final class Program {
    private static final NamedTimer OUTER = Profiler.timer("outer");

    private static Object[] hoard;

    private Program() {}

    public static void main(String[] arguments) throws Exception {
      switch (System.getProperty("case")) {
        case "virtual" -> virtualThreads();
        case "platform" -> shortLivedThreads(Thread::new, 20_000);
        case "timers" -> manyTimersOnManyThreads();
        case "crowd" -> crowd();
        case "names" -> tooManyNames();
        case "visitor" -> visitor();
        case "paths" -> rarePaths();
        default -> outOfMemory();
      }
    }

    private static long heapInUse() {
      System.gc();
      System.gc();
      return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static List<Thread> start(ThreadFactory factory, int count, Runnable body) {
      List<Thread> threads = Stream.generate(() -> factory.newThread(body)).limit(count).toList();
      threads.forEach(Thread::start);
      return threads;
    }

    private static void join(List<Thread> threads) throws InterruptedException {
      for (Thread thread : threads) {
        thread.join();
      }
    }

    /** Prints the calls, and the growth of the heap over the last nine tenths of the threads. */
    private static void shortLivedThreads(ThreadFactory factory, int count)
        throws InterruptedException {
      long early = 0;
      for (int started = 0; started < count; started += 100) {
        join(start(factory, 100, () -> Profiler.timer("short").open().close()));
        early = started == count / 10 ? heapInUse() : early;
      }
      long growth = heapInUse() - early;
      System.out.println(Profiler.snapshot().row("short").calls() + " " + growth);
    }

    /** Runs a body on threads that then stay alive, and returns what is measured meanwhile. */
    private static long whileAlive(
        ThreadFactory factory, int count, Runnable body, LongSupplier measure)
        throws InterruptedException {
      CountDownLatch ready = new CountDownLatch(count);
      CompletableFuture<Void> measured = new CompletableFuture<>();
      List<Thread> threads =
          start(
              factory,
              count,
              () -> {
                try {
                  body.run();
                } finally {
                  ready.countDown();
                }
                measured.join();
              });
      ready.await();
      long result = measure.getAsLong();
      measured.complete(null);
      join(threads);
      return result;
    }

    private static void virtualThreads() throws Exception {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      ThreadFactory virtual =
          (ThreadFactory)
              Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
      shortLivedThreads(virtual, 1_000_000);
      long untimed = whileAlive(virtual, 100_000, () -> {}, Program::heapInUse);
      long timed = whileAlive(virtual, 100_000, () -> OUTER.open().close(), Program::heapInUse);
      System.out.println(
          Profiler.snapshot().row("outer").calls() + " " + (timed - untimed) / 100_000);
    }

    private static void manyTimersOnManyThreads() throws InterruptedException {
      List<NamedTimer> timers =
          IntStream.range(0, 10_000).mapToObj(i -> Profiler.timer("timer" + i)).toList();
      Runnable body =
          () -> IntStream.range(0, 3).forEach(i -> timers.forEach(timer -> timer.open().close()));
      System.out.println(
          whileAlive(
              Thread::new,
              64,
              body,
              () -> Profiler.snapshot().rows().stream().mapToLong(Row::calls).sum()));
    }

    /**
     * Prints the calls, the share of the heap in millionths, and the notes before and after a
     * reset.
     */
    private static void tooManyNames() {
      long before = heapInUse();
      IntStream.range(0, 1_000_000).forEach(i -> Profiler.timer("request " + i).open().close());
      long share = shareOfHeapSince(before);
      Profile profile = Profiler.snapshot();
      Profiler.reset();
      System.out.println(
          profile.rows().stream().mapToLong(Row::calls).sum()
              + " "
              + share
              + " "
              + profile.notes().stream()
                  .filter(note -> note.contains("came after the limit"))
                  .count()
              + " "
              + Profiler.snapshot().notes().size());
    }

    /** Prints the share of the heap while they live, the calls recorded, and the notes. */
    private static void crowd() throws InterruptedException {
      long untimed = whileAlive(Thread::new, 2000, () -> {}, Program::heapInUse);
      long share = whileAlive(Thread::new, 2000, () -> nest(10), () -> shareOfHeapSince(untimed));
      long notes =
          Profiler.snapshot().notes().stream()
              .filter(note -> note.contains("call was not recorded"))
              .count();
      join(start(Thread::new, 1, () -> OUTER.open().close()));
      System.out.println(share + " " + notes + " " + Profiler.snapshot().row("outer").calls());
    }

    private static void nest(int depth) {
      Scope scope = Profiler.timer("level" + depth).open();
      if (depth > 1) {
        nest(depth - 1);
      }
      scope.close();
    }

    private static long shareOfHeapSince(long before) {
      return 1_000_000 * (heapInUse() - before) / Runtime.getRuntime().maxMemory();
    }

    /** Twelve methods that call each other at random. Prints whether the flat rows are exact. */
    private static void visitor() {
      long before = heapInUse();
      Random random = new Random(1);
      OUTER.start();
      for (int tree = 0; tree < 2000; tree++) {
        visit(8, random);
      }
      OUTER.stop();
      long share = shareOfHeapSince(before);
      Profile profile = Profiler.snapshot();
      List<Row> rows = profile.rows();
      System.out.println(
          rows.stream().mapToLong(Row::calls).sum()
              + " "
              + rows.stream().mapToLong(row -> row.durations().count()).sum()
              + " "
              + (rows.stream().mapToLong(Row::exclusiveNanos).sum()
                  - profile.row("outer").inclusiveNanos())
              + " "
              + rows.stream().filter(Row::estimated).count()
              + " "
              + share);
    }

    private static void visit(int depth, Random random) {
      Scope scope = Profiler.timer("visit" + random.nextInt(12)).open();
      for (int child = 0; depth > 0 && child < 2; child++) {
        visit(depth - 1, random);
      }
      scope.close();
    }

    /** Prints the bytes for each path that is taken twice. */
    private static void rarePaths() {
      List<NamedTimer> timers =
          IntStream.range(0, 300).mapToObj(i -> Profiler.timer("timer" + i)).toList();
      long before = heapInUse();
      for (int i = 0; i < 2 * 300; i++) {
        Scope caller = timers.get(i % 300).open();
        timers.forEach(callee -> callee.open().close());
        caller.close();
      }
      System.out.println((heapInUse() - before) / Profiler.snapshot().tree().nodes().size());
    }

    private static void outOfMemory() {
      List<NamedTimer> fresh =
          IntStream.range(0, 100).mapToObj(i -> Profiler.timer("fresh" + i)).toList();
      OUTER.open().close();
      int exceptions = 0;
      Scope scope = OUTER.open();
      try {
        while (true) {
          hoard = new Object[] {hoard};
        }
      } catch (OutOfMemoryError expected) {
        for (int i = 0; i < 10; i++) {
          try {
            fresh.get(i).open().close();
          } catch (OutOfMemoryError ours) {
            exceptions++;
          }
        }
        scope.fail();
      } finally {
        scope.close();
      }
      hoard = null;
      Profile before = Profiler.snapshot();
      OUTER.start();
      fresh.forEach(timer -> timer.open().close());
      OUTER.stop();
      Profile after = Profiler.snapshot().since(before);
      System.out.println(
          exceptions
              + " "
              + after.tree().nodes().stream()
                  .filter(node -> node.depth() == 1 && node.row().calls() == 1)
                  .count());
    }
  }

  /** With its overhead limit, a newer JVM throws once more after a full heap has been emptied. */
  private static String run(String which, String heap) throws Exception {
    return Launch.of(
            Program.class,
            "-Dcase=" + which,
            "-Xmx" + heap,
            "-XX:-UseGCOverheadLimit",
            "-Dwarptime.report=none")
        .run()
        .assertSucceeded()
        .out()
        .strip();
  }

  private static long[] figures(String output) {
    return Pattern.compile("\\s+").splitAsStream(output).mapToLong(Long::parseLong).toArray();
  }

  @Test
  void virtualThreadsAreExactSmallWhileAliveAndFreeWhenDead() throws Exception {
    Path jdk = null;
    for (Path candidate : Jdks.all()) {
      jdk = Jdks.releaseOf(candidate) >= 21 ? candidate : jdk;
    }
    Assumptions.assumeTrue(jdk != null, "Virtual threads need a JDK 21 or later beside this one");
    long[] figures =
        figures(
            Launch.onJdk(
                    jdk,
                    System.getProperty("java.class.path"),
                    Program.class,
                    "-Dcase=virtual",
                    "-Xmx1g")
                .run()
                .assertSucceeded()
                .out());

    assertThat(List.of(figures[0], figures[2])).containsExactly(1_000_000L, 100_000L).inOrder();
    assertWithMessage("growth over 900,000 dead threads").that(figures[1]).isLessThan(2_000_000);
    assertWithMessage("bytes for each live thread").that(figures[3]).isLessThan(1024);
  }

  @Test
  void deadPlatformThreadsAreExactAndLeaveNothing() throws Exception {
    long[] figures = figures(run("platform", "64m"));

    assertThat(figures[0]).isEqualTo(20_000);
    assertWithMessage("growth over 18,000 dead threads").that(figures[1]).isLessThan(1_000_000);
  }

  @Test
  void tenThousandTimersOn64ThreadsFitIn256Megabytes() throws Exception {
    assertThat(run("timers", "256m")).isEqualTo(String.valueOf(3 * 64 * 10_000));
  }

  @Test
  void aMillionNamesMeetTheLimitAndAreAllCounted() throws Exception {
    long[] figures = figures(run("names", "64m"));

    assertThat(List.of(figures[0], figures[2], figures[3]))
        .containsExactly(1_000_000L, 1L, 0L)
        .inOrder();
    assertWithMessage("millionths of the heap").that(figures[1]).isAtMost(100_000);
  }

  @Test
  void aVisitorsPathsFoldWithinATenthOfTheHeapAndItsFlatRowsStayExact() throws Exception {
    long[] figures = figures(run("visitor", "64m"));

    long calls = 2000 * 511 + 1;
    assertThat(Arrays.copyOf(figures, 4)).isEqualTo(new long[] {calls, calls, 0, 0});
    assertWithMessage("millionths of the heap").that(figures[4]).isAtMost(100_000);
  }

  @Test
  void moreThreadsThanFitAreTurnedAwayWithANoteUntilSomeEnd() throws Exception {
    long[] figures = figures(run("crowd", "32m"));

    assertWithMessage("millionths of the heap").that(figures[0]).isAtMost(100_000);
    assertWithMessage("notes").that(figures[1]).isAtLeast(1);
    assertWithMessage("calls on a later thread").that(figures[2]).isEqualTo(1);
  }

  @Test
  void aPathThatIsSeldomTakenNeedsUnder400Bytes() throws Exception {
    assertThat(Long.parseLong(run("paths", "2g"))).isLessThan(400);
  }

  @Test
  void aFullHeapMakesNoTimerThrowAndLeavesLaterFiguresRight() throws Exception {
    assertThat(run("memory", "16m")).isEqualTo("0 100");
  }

  /** Uses Warptime in a class loader of its own, and prints whether that is then collected. */
  static final class Container {
    private Container() {}

    public static void main(String[] arguments) throws Exception {
      WeakReference<ClassLoader> loader = deployAndUndeploy();
      // The JIT holds a class while it compiles one of its methods.
      for (int i = 0; i < 100 && !loader.refersTo(null); i++) {
        Thread.sleep(50);
        System.gc();
      }
      System.out.println(loader.refersTo(null) ? "unloaded" : "leaked");
    }

    private static WeakReference<ClassLoader> deployAndUndeploy() throws Exception {
      URL[] runtime = {Profiler.class.getProtectionDomain().getCodeSource().getLocation()};
      try (URLClassLoader loader = new URLClassLoader(runtime, null)) {
        Class<?> profiler = loader.loadClass(Profiler.class.getName());
        Object timer = profiler.getMethod("timer", String.class).invoke(null, "request");
        for (int i = 0; i < 2000; i++) {
          ((AutoCloseable) timer.getClass().getMethod("open").invoke(timer)).close();
        }
        if (Boolean.getBoolean("finish")) {
          profiler.getMethod("finish").invoke(null);
        }
        return new WeakReference<>(loader);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"-Dfinish=true, true", "-Dwarptime.report=none, false"})
  void aClassLoaderThatUsedWarptimeCanBeUnloaded(String option, boolean reports) throws Exception {
    Launch.Result result = Launch.of(Container.class, option).run().assertSucceeded();

    assertThat(result.out().strip()).isEqualTo("unloaded");
    assertThat(result.err().contains("Call tree")).isEqualTo(reports);
  }
}
