package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Row;
import dev.warptime.text.ProfileTable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class AsyncTest extends RecordingFixture {

  private <T> T returning(T result) {
    Scope scope = a.open();
    clock.advance(1);
    T returned = scope.untilComplete(result);
    scope.close();
    return returned;
  }

  @Test
  void aStageIsTimedToItsCompletionAndHostTimeEndsAtReturn() {
    CompletableFuture<String> future = new CompletableFuture<>();

    assertThat(returning(future)).isSameInstanceAs(future);
    assertThat(Profiler.snapshot().completions()).isEmpty();
    clock.advance(99);
    future.complete("done");

    assertRow(row("a"), 1, 1, 1);
    assertThat(Profiler.snapshot().completions().get(0).maxNanos()).isEqualTo(100);
    assertThat(ProfileTable.render(Profiler.snapshot(), 1))
        .containsMatch("Time to completion.*\\R-+\\Ra +1 +100 ns");
  }

  @Test
  void failureAndCancellationCountAndNullIsPassedOver() {
    assertThat(this.<CompletableFuture<String>>returning(null)).isNull();
    assertThat(returning(CompletableFuture.completedStage("at once"))).isNotNull();
    returning(new CompletableFuture<>()).completeExceptionally(new IllegalStateException());
    assertThat(returning(new CompletableFuture<>()).cancel(true)).isTrue();

    Row completions = Profiler.snapshot().completions().get(0);
    assertThat(List.of(completions.calls(), completions.failures()))
        .containsExactly(3L, 2L)
        .inOrder();
    assertThat(List.of(row("a").calls(), row("a").failures())).containsExactly(4L, 0L).inOrder();
  }

  private static final Executor NEW_THREAD =
      task -> {
        try {
          onAnotherThread(task);
        } catch (Exception e) {
          throw new AssertionError(e);
        }
      };

  @Test
  void aTaskHangsUnderItsSubmitterAndTakesNoTimeFromIt() {
    Executor executor = Profiler.executor(NEW_THREAD);
    call(
        a,
        work(1),
        inRegion("r", () -> executor.execute(calling(b, work(10), calling(c, work(100))))));

    assertThat(treeOutline()).containsExactly("a", " b", "  c").inOrder();
    assertRow(row("a"), 1, 111, 111);
    assertRow(row("b"), 1, 110, 10);
    assertThat(Profiler.snapshot().regions().get(0).rows()).hasSize(2);
  }

  @Test
  void aTaskThatRunsOnItsSubmittersThreadIsAnOrdinaryCallee() {
    call(a, work(1), () -> Profiler.executor(Runnable::run).execute(calling(b, work(10))));

    assertRow(row("a"), 1, 11, 1);
    assertThat(treeOutline()).containsExactly("a", " b").inOrder();
  }

  @Test
  void aWorkerGoesBackToItsOwnPlaceEvenIfATaskLeavesATimerRunning() {
    List<Runnable> queued = new ArrayList<>();
    call(
        a,
        () ->
            Profiler.executor(queued::add)
                .execute(
                    () -> {
                      call(b);
                      c.start();
                    }));
    queued.forEach(Runnable::run);
    call(b);

    assertThat(treeOutline()).containsExactly("a", " b", "b").inOrder();
    assertThatNotes().contains("\"c\" was still running when its task ended");
  }

  @Test
  void theTableComparesThreads() throws Exception {
    call(a, work(300));
    onAnotherThread(calling(a, work(100)));

    assertThat(ProfileTable.render(Profiler.snapshot(), 1))
        .containsMatch("By thread(?s:.*) 300 ns +75.0% +1.50\\Rworker +1 +1 +100 ns +25.0% +0.50");
  }

  @Test
  void aStageThatNeverCompletesHoldsABoundedNumberOfCallbacks() {
    CompletableFuture<String> never = new CompletableFuture<>();
    NamedTimer timer = Profiler.timer("neverCompletes");
    Runnable returnIt =
        () -> {
          try (Scope scope = timer.open()) {
            assertThat(scope.untilComplete(never)).isSameInstanceAs(never);
          }
        };
    for (int i = 0; i < 131_072; i++) {
      returnIt.run();
    }
    int callbacks = never.getNumberOfDependents();
    reset();
    for (int i = 0; i < 5; i++) {
      returnIt.run();
    }

    assertThat(never.getNumberOfDependents()).isEqualTo(callbacks);
    assertThatNotes().contains("had yet to complete. This happened 5 times.");
    never.complete("");
  }

  @Test
  @Timeout(30)
  void theCallersNextStageIsNotInTheTimeToCompletion() {
    CompletableFuture<String> future = new CompletableFuture<>();
    CompletableFuture<Void> next =
        returning(future)
            .thenRun(
                () -> {
                  while (Profiler.snapshot().completions().isEmpty()) {
                    LockSupport.parkNanos(1_000_000);
                  }
                  clock.advance(5000);
                });
    clock.advance(19);
    future.complete("done");
    next.join();

    Row row = Profiler.snapshot().completions().get(0);
    assertThat(List.of(row.calls(), row.inclusiveNanos())).containsExactly(1L, 20L).inOrder();
  }

  @Test
  void aRowWhoseResultWorksLaterSaysSo() {
    call(Profiler.timer("stream").withLazyResult(), work(5));

    assertThat(ProfileTable.render(Profiler.snapshot(), 1))
        .containsMatch("stream \\[lazy](?s:.*)Its time ends at the return");
  }
}
