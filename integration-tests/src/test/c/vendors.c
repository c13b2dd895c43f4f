// An OpenCL layer that makes a sound CPU driver behave as a vendor's GPU driver is known to.
// VendorModelTest builds it, and names the vendor in the environment variable MODEL.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
  // AMD submits commands in batches, and stamps only those that do work. A marker takes the end of
  // the work before it in its batch. With none, it takes the end of the work after it...
  AMD_LINUX,
  // ...or its start.
  AMD_WINDOWS,
  // A marker is stamped as it enters the pipeline, and a read into ordinary memory is staged on the host.
  INTEL_GPU,
  // Stamps are ticks of a 24 MHz timer, and a marker's are zero.
  APPLE_SILICON,
  // Has Apple's name, and true stamps.
  APPLE_INTEL,
  // Changes nothing, and prints the calls that only Warptime would make.
  WITNESS,
} Model;

static const struct {
  const char *key, *platform;
} MODELS[] = {
    [AMD_LINUX] = {"amd-linux", "AMD Accelerated Parallel Processing"},
    [AMD_WINDOWS] = {"amd-windows", "AMD Accelerated Parallel Processing"},
    [INTEL_GPU] = {"intel-gpu", NULL},
    [APPLE_SILICON] = {"apple-silicon", "Apple"},
    [APPLE_INTEL] = {"apple-intel", "Apple"},
    [WITNESS] = {"witness", NULL},
};

// The log keeps every command and its event until the process ends, the newest first.
typedef struct Command {
  cl_event event;
  cl_command_queue queue;
  bool does_work, ends_batch;
  struct Command *earlier, *later;  // on its queue
  struct Command *older;            // in the log
} Command;

typedef struct Mapping {
  const char *from, *to;
  struct Mapping *older;
} Mapping;

static Model model;
static const cl_icd_dispatch *driver;
static Command *newest;
static Mapping *mappings;
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;

static bool batches(void) { return model == AMD_LINUX || model == AMD_WINDOWS; }

static void witness(const char *call) {
  if (model == WITNESS) fprintf(stderr, "witness: %s\n", call);
}

static Command *last_on(cl_command_queue queue) {
  Command *command = newest;
  while (command && command->queue != queue) command = command->older;
  return command;
}

static Command *command_of(cl_event event) {
  Command *command = newest;
  while (command && command->event != event) command = command->older;
  return command;
}

static cl_int log_command(cl_int status, cl_command_queue queue, bool does_work, cl_event event, cl_event *wanted) {
  if (status != CL_SUCCESS) return status;
  Command *command = calloc(1, sizeof *command);
  pthread_mutex_lock(&log_lock);
  *command = (Command){.event = event, .queue = queue, .does_work = does_work, .earlier = last_on(queue), .older = newest};
  if (command->earlier) command->earlier->later = command;
  newest = command;
  pthread_mutex_unlock(&log_lock);
  if (wanted) {
    driver->clRetainEvent(event);
    *wanted = event;
  }
  return status;
}

// Submits a command's batch if it is still open, and returns the batch's last command.
static Command *submit(Command *command) {
  pthread_mutex_lock(&log_lock);
  while (command && !command->ends_batch && command->later) command = command->later;
  if (command) command->ends_batch = true;
  pthread_mutex_unlock(&log_lock);
  return command;
}

static cl_ulong true_stamp(const Command *command, cl_profiling_info name) {
  cl_ulong nanos = 0;
  driver->clGetEventProfilingInfo(command->event, name, sizeof nanos, &nanos, NULL);
  return nanos;
}

static cl_ulong amd_marker_stamp(Command *marker) {
  for (Command *each = marker->earlier; each && !each->ends_batch; each = each->earlier) {
    if (each->does_work) return true_stamp(each, CL_PROFILING_COMMAND_END);
  }
  Command *each = marker;
  while (!each->does_work && !each->ends_batch && each->later) each = each->later;
  return true_stamp(each, each->does_work && model == AMD_WINDOWS ? CL_PROFILING_COMMAND_START : CL_PROFILING_COMMAND_END);
}

static cl_ulong intel_marker_stamp(Command *marker) {
  Command *work = marker;
  while (work && !work->does_work) work = work->earlier;
  cl_ulong entered = true_stamp(marker, CL_PROFILING_COMMAND_QUEUED);
  cl_ulong began = work ? true_stamp(work, CL_PROFILING_COMMAND_START) : 0;
  return began > entered ? began : entered;
}

static cl_int get_stamp(cl_event event, cl_profiling_info name, size_t size, void *value, size_t *needed) {
  witness("clGetEventProfilingInfo");
  cl_int status = driver->clGetEventProfilingInfo(event, name, size, value, needed);
  if (status != CL_SUCCESS || !value) return status;
  cl_ulong *stamp = value;
  Command *command = command_of(event);
  bool is_marker = command && !command->does_work && name != CL_PROFILING_COMMAND_QUEUED;
  if (model == APPLE_SILICON) *stamp = is_marker ? 0 : *stamp / 125 * 3 + *stamp % 125 * 3 / 125;
  if (is_marker && batches()) *stamp = amd_marker_stamp(command);
  if (is_marker && model == INTEL_GPU) *stamp = intel_marker_stamp(command);
  return status;
}

// On AMD, asking about a command submits its batch, and a batch ends as a whole.
static cl_event deciding(cl_event event) {
  Command *command = batches() ? command_of(event) : NULL;
  return command ? submit(command)->event : event;
}

static cl_int get_event_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *needed) {
  witness("clGetEventInfo");
  return driver->clGetEventInfo(name == CL_EVENT_COMMAND_EXECUTION_STATUS ? deciding(event) : event, name, size, value, needed);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events) {
  for (cl_uint i = 0; events && i < count; i++) {
    cl_event last = deciding(events[i]);
    driver->clWaitForEvents(1, &last);
  }
  return driver->clWaitForEvents(count, events);
}

static cl_int flush(cl_command_queue queue) {
  witness("clFlush");
  submit(last_on(queue));
  return driver->clFlush(queue);
}

static cl_int finish(cl_command_queue queue) {
  submit(last_on(queue));
  return driver->clFinish(queue);
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                             const size_t *global, const size_t *local, cl_uint waits, const cl_event *list, cl_event *wanted) {
  cl_event event = NULL;
  cl_int status = driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, list, &event);
  return log_command(status, queue, true, event, wanted);
}

static cl_int enqueue_fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
                           size_t size, cl_uint waits, const cl_event *list, cl_event *wanted) {
  witness("clEnqueueFillBuffer");
  cl_event event = NULL;
  cl_int status = driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, waits, list, &event);
  return log_command(status, queue, true, event, wanted);
}

static cl_int enqueue_marker(cl_command_queue queue, cl_uint waits, const cl_event *list, cl_event *wanted) {
  witness("clEnqueueMarkerWithWaitList");
  cl_event event = NULL;
  cl_int status = driver->clEnqueueMarkerWithWaitList(queue, waits, list, &event);
  return log_command(status, queue, false, event, wanted);
}

static void *enqueue_map(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint waits, const cl_event *list, cl_event *wanted, cl_int *status) {
  char *memory = driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, list, wanted, status);
  if (memory) {
    Mapping *mapping = malloc(sizeof *mapping);
    pthread_mutex_lock(&log_lock);
    *mapping = (Mapping){memory, memory + size, mappings};
    mappings = mapping;
    pthread_mutex_unlock(&log_lock);
  }
  return memory;
}

static cl_int enqueue_read(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *into,
                           cl_uint waits, const cl_event *list, cl_event *wanted) {
  Mapping *pinned = mappings;
  while (pinned && !(pinned->from <= (char *)into && (char *)into < pinned->to)) pinned = pinned->older;
  bool is_staged = model == INTEL_GPU && !pinned;
  return driver->clEnqueueReadBuffer(queue, buffer, blocking || is_staged, offset, size, into, waits, list, wanted);
}

static cl_int retain_queue(cl_command_queue queue) {
  witness("clRetainCommandQueue");
  return driver->clRetainCommandQueue(queue);
}

// PoCL counts each live event against its queue. Those in the log are the layer's own.
static cl_int get_queue_info(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value, size_t *needed) {
  witness("clGetCommandQueueInfo");
  cl_int status = driver->clGetCommandQueueInfo(queue, name, size, value, needed);
  if (status == CL_SUCCESS && value && name == CL_QUEUE_REFERENCE_COUNT) {
    for (Command *each = last_on(queue); each; each = each->earlier) --*(cl_uint *)value;
  }
  return status;
}

static cl_int answer(const void *bytes, size_t length, size_t size, void *value, size_t *needed) {
  if (value && size < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, bytes, length);
  if (needed) *needed = length;
  return CL_SUCCESS;
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value, size_t *needed) {
  const char *vendors = MODELS[model].platform;
  return name == CL_PLATFORM_NAME && vendors ? answer(vendors, strlen(vendors) + 1, size, value, needed)
                                             : driver->clGetPlatformInfo(platform, name, size, value, needed);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *needed) {
  cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, size, value, needed) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint driver_entries, const cl_icd_dispatch *below, cl_uint *entries, const cl_icd_dispatch **calls) {
  static const cl_icd_dispatch LAYER = {
      .clEnqueueFillBuffer = enqueue_fill,
      .clEnqueueMapBuffer = enqueue_map,
      .clEnqueueMarkerWithWaitList = enqueue_marker,
      .clEnqueueNDRangeKernel = enqueue_kernel,
      .clEnqueueReadBuffer = enqueue_read,
      .clFinish = finish,
      .clFlush = flush,
      .clGetCommandQueueInfo = get_queue_info,
      .clGetEventInfo = get_event_info,
      .clGetEventProfilingInfo = get_stamp,
      .clGetPlatformInfo = get_platform_info,
      .clRetainCommandQueue = retain_queue,
      .clWaitForEvents = wait_for_events,
  };
  while (strcmp(MODELS[model].key, getenv("MODEL")) != 0) {
    if (++model > WITNESS) abort();
  }
  fprintf(stderr, "The model is %s.\n", MODELS[model].key);
  driver = below;
  *entries = sizeof LAYER / sizeof(void *);
  *calls = &LAYER;
  return CL_SUCCESS;
}
