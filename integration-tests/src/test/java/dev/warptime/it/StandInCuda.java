package dev.warptime.it;

import dev.warptime.examples.CudaStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Threads that stand in for streams, under the rules that CUDA's manual gives for contexts, graph
 * capture and the default streams. A call that breaks one throws, and is remembered.
 */
final class StandInCuda implements CudaStream.Driver, AutoCloseable {
  static final long LEGACY = 0;
  static final int GLOBAL_MODE = 0;
  private static final int RELAXED_MODE = 2;

  private record Stream(long context, ExecutorService worker) {}

  private record Recorded(long context, CompletableFuture<Long> nanos) {}

  private static final class ThreadState {
    final Deque<Long> contexts = new ArrayDeque<>();
    int mode = GLOBAL_MODE;
  }

  final List<String> brokenRules = new CopyOnWriteArrayList<>();

  private final Map<Thread, ThreadState> threads = new ConcurrentHashMap<>();
  private final Map<Object, Stream> streams = new ConcurrentHashMap<>();
  private final Map<Long, Recorded> events = new ConcurrentHashMap<>();
  private final AtomicLong lastHandle = new AtomicLong(100);
  private volatile Stream captured;

  long createStream(long context) {
    long handle = lastHandle.incrementAndGet();
    streams.put(handle, new Stream(context, Executors.newSingleThreadExecutor()));
    return handle;
  }

  ExecutorService worker(long stream) {
    return resolve(stream).worker;
  }

  /** Begins a capture in the global mode, which is the default and the strictest. */
  void beginCapture(long stream) {
    captured = resolve(stream);
  }

  void endCapture() {
    captured = null;
  }

  int liveEvents() {
    return events.size();
  }

  /** Returns the contexts that are pushed, on all threads. */
  List<Long> pushedContexts() {
    return threads.values().stream().flatMap(thread -> thread.contexts.stream()).toList();
  }

  boolean hasOnlyDefaultModes() {
    return threads.values().stream().allMatch(thread -> thread.mode == GLOBAL_MODE);
  }

  @Override
  public void close() {
    streams.values().forEach(stream -> stream.worker.shutdown());
  }

  @Override
  public long contextOf(long stream) {
    return resolve(stream).context;
  }

  @Override
  public void pushContext(long context) {
    thread().contexts.push(context);
  }

  @Override
  public void popContext() {
    currentContext();
    thread().contexts.pop();
  }

  @Override
  public int exchangeCaptureMode(int mode) {
    int earlier = thread().mode;
    thread().mode = mode;
    return earlier;
  }

  /** The legacy stream depends on every other one of its context. */
  @Override
  public boolean isCapturing(long stream) {
    Stream capturing = captured;
    return capturing != null
        && (capturing.equals(resolve(stream))
            || (stream == LEGACY && capturing.context == currentContext()));
  }

  @Override
  public void synchronizeStream(long stream) {
    require(!isCapturing(stream), "waited for a stream that is being captured");
    requireSafety();
    CompletableFuture.runAsync(() -> {}, worker(stream)).join();
  }

  @Override
  public long recordEvent(long stream) {
    require(contextOf(stream) == currentContext(), "made an event outside its stream's context");
    require(!isCapturing(stream), "put an event into the program's graph");
    long event = lastHandle.incrementAndGet();
    CompletableFuture<Long> nanos = CompletableFuture.supplyAsync(System::nanoTime, worker(stream));
    events.put(event, new Recorded(currentContext(), nanos));
    return event;
  }

  @Override
  public boolean isComplete(long event) {
    return nanosOf(event).isDone();
  }

  @Override
  public void synchronizeEvent(long event) {
    nanosOf(event).join();
  }

  @Override
  public float elapsedMillis(long from, long to) {
    require(isComplete(from) && isComplete(to), "timed an event that had not ended");
    return (nanosOf(to).join() - nanosOf(from).join()) / 1e6f;
  }

  @Override
  public void destroyEvent(long event) {
    CompletableFuture<Long> unused = nanosOf(event);
    events.remove(event);
  }

  private CompletableFuture<Long> nanosOf(long event) {
    Recorded recorded = events.get(event);
    require(recorded != null, "used an event that was destroyed");
    require(recorded.context == currentContext(), "used an event outside its context");
    requireSafety();
    return recorded.nanos;
  }

  private Stream resolve(long stream) {
    if (stream != LEGACY && stream != CudaStream.PER_THREAD) {
      return streams.get(stream);
    }
    long context = currentContext();
    return streams.computeIfAbsent(
        stream == LEGACY ? List.of(context) : List.of(context, Thread.currentThread()),
        unused -> new Stream(context, Executors.newSingleThreadExecutor()));
  }

  private ThreadState thread() {
    return threads.computeIfAbsent(Thread.currentThread(), unused -> new ThreadState());
  }

  private long currentContext() {
    require(!thread().contexts.isEmpty(), "had no current context");
    return thread().contexts.element();
  }

  private void requireSafety() {
    require(captured == null || thread().mode == RELAXED_MODE, "made an unsafe call in a capture");
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      brokenRules.add(otherwise);
      throw new IllegalStateException(otherwise);
    }
  }
}
