package dev.warptime.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** Tells programs apart by what they were built from. Thread-safe. */
final class ProgramHashes {
  private static final int MAX_KEPT = 256;

  private record Kept(long sourceBytes, long hash) {}

  /** Some programs make a kernel for each launch, and a source can be large. */
  private static final Map<Long, Kept> BY_HANDLE = new ConcurrentHashMap<>();

  private ProgramHashes() {}

  /** Returns what is equal for the same source, built with the same options. */
  static long of(cl_program program) {
    Info source = Info.of(program, CL.CL_PROGRAM_SOURCE);
    long bytes = source.size();
    Kept kept = BY_HANDLE.get(Jocl.handleOf(program));
    if (kept == null || kept.sourceBytes != bytes) {
      kept = new Kept(bytes, hash(program, bytes > 1 ? source.asText() : ""));
      if (BY_HANDLE.size() >= MAX_KEPT) {
        BY_HANDLE.clear();
      }
      BY_HANDLE.put(Jocl.handleOf(program), kept);
    }
    return kept.hash;
  }

  /** Call this when a program is built, since its handle may have been another's. */
  static void forget(@Nullable cl_program program) {
    BY_HANDLE.remove(Jocl.handleOf(program));
  }

  /** A program that was loaded or linked has no source, and goes by the sizes of its binaries. */
  private static long hash(cl_program program, String source) {
    cl_device_id[] devices = new cl_device_id[Info.of(program, CL.CL_PROGRAM_NUM_DEVICES).asInt()];
    if (source.isEmpty()) {
      return Arrays.hashCode(Info.of(program, CL.CL_PROGRAM_BINARY_SIZES).asLongs(devices.length));
    }
    Arrays.setAll(devices, unused -> new cl_device_id());
    Status.check(
        Info.of(program, CL.CL_PROGRAM_DEVICES)
            .get((long) Sizeof.POINTER * devices.length, Pointer.to(devices), null));
    Set<String> options = new TreeSet<>();
    for (cl_device_id device : devices) {
      Info asked =
          (size, value, needed) ->
              CL.clGetProgramBuildInfo(
                  program, device, CL.CL_PROGRAM_BUILD_OPTIONS, size, value, needed);
      options.add(asked.asText());
    }
    options.remove("");
    return UUID.nameUUIDFromBytes((options + source).getBytes(UTF_8)).getMostSignificantBits();
  }
}
