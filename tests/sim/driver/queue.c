// Streams and their work. Nothing runs until a call waits, and then only what that call needs.
#include "driver.h"

#include <unistd.h>

// As with the real driver, a call that finds its stream full waits for the oldest work.
enum { DEEPEST_QUEUE = 4096 };

CUstream streams;

CUstream new_stream(CUcontext context, unsigned flags) {
  CUstream stream = new_handle(STREAM, sizeof *stream);
  stream->context = context;
  stream->flags = flags;
  stream->id = streams ? streams->id + 1 : 1;
  stream->next = streams;
  streams = stream;
  return stream;
}

static CUstream per_thread_stream(CUcontext context) {
  static _Thread_local CUstream of_device[SIM_MOST_DEVICES];
  CUstream *own = &of_device[context->device];
  if (!is_handle(*own, STREAM) || (*own)->context != context)
    *own = new_stream(context, CU_STREAM_DEFAULT);
  return *own;
}

CUresult find_stream(CUstream *stream, CUstream default_stream) {
  if (!*stream) *stream = default_stream;
  if (*stream == CU_STREAM_LEGACY) *stream = current_context()->legacy_stream;
  if (*stream == CU_STREAM_PER_THREAD) *stream = per_thread_stream(current_context());
  return is_handle(*stream, STREAM) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

bool is_blocking(CUstream stream) { return !(stream->flags & CU_STREAM_NON_BLOCKING); }
static bool is_legacy(CUstream stream) { return stream == stream->context->legacy_stream; }

work *new_work(work contents, const void *payload) {
  work *added = zeroed(sizeof *added + contents.payload_size);
  *added = contents;
  if (payload) memcpy(added->payload, payload, contents.payload_size);
  return added;
}

static void append(CUstream stream, work *added) {
  static uint64_t last_number;
  added->number = ++last_number;
  added->next = NULL;
  if (stream->last)
    stream->last->next = added;
  else
    stream->first = added;
  stream->last = added;
  stream->depth++;
}

static void drop_first(CUstream stream) {
  work *done = stream->first;
  stream->first = done->next;
  if (!stream->first) stream->last = NULL;
  stream->depth--;
  free(done);
}

static milestone last_of(CUstream stream) {
  return (milestone){stream, stream->last ? stream->last->number : 0};
}

static bool is_reached(milestone point) {
  return !point.stream || !point.stream->first || point.stream->first->number > point.number;
}

// The legacy stream and the blocking streams of its context wait for each other.
static CUresult order_with_legacy_stream(CUstream stream) {
  capture *disturbed = is_legacy(stream) ? blocking_capture(stream->context) : NULL;
  if (disturbed) return invalidate(disturbed, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  for (CUstream other = streams; other && is_blocking(stream); other = other->next) {
    if (other->context != stream->context || !other->first || !is_blocking(other)) continue;
    if (is_legacy(other) != is_legacy(stream))
      append(stream, new_work((work){.kind = WAIT_FOR_WORK, .awaited = last_of(other)}, NULL));
  }
  return CUDA_SUCCESS;
}

static void write_rows(const work *job) {
  for (size_t row = 0; row < job->height; row++) {
    char *to = bytes_at(job->to + row * job->to_pitch);
    const char *from = job->from ? bytes_at(job->from + row * job->from_pitch) : job->payload;
    if (!to || !from) return; // The memory was freed meanwhile.
    if (job->kind == COPY)
      memmove(to, from, job->width);
    else if (job->value_size == 1)
      memset(to, (int)job->value, job->width);
    else
      for (size_t at = 0; at < job->width; at += job->value_size)
        memcpy(to + at, &job->value, job->value_size);
  }
}

static bool advance(milestone point);

// Returns false if the work cannot end yet. After a fault, work is dropped without effect.
static bool run(CUcontext context, const work *job) {
  if (job->kind == WAIT_FOR_WORK) return advance(job->awaited);
  if (context->fault) return true;
  write_pending_dump(context);
  if (job->kind == LAUNCH) return run_kernel(context, job);
  if (job->kind == WAIT_FOR_VALUE) return *(volatile uint32_t *)bytes_at(job->from) >= job->value;
  if (job->kind == COPY || job->kind == FILL) write_rows(job);
  if (job->kind == HOST_CALL) job->host_function(job->host_data);
  if (job->kind == FREE && find_in(regions, job->to)) release(find_in(regions, job->to));
  return true;
}

static bool advance(milestone point) {
  while (!is_reached(point)) {
    if (!run(point.stream->context, point.stream->first)) return false;
    drop_first(point.stream);
  }
  return true;
}

// Runs the work of a context, or of all of them, in the order in which it was queued.
static bool advance_context(CUcontext context) {
  uint64_t tried = 0;
  bool finished = true;
  for (;;) {
    CUstream next = NULL;
    for (CUstream each = streams; each; each = each->next) {
      if (!each->first || each->first->number <= tried) continue;
      if (context && each->context != context) continue;
      if (!next || each->first->number < next->first->number) next = each;
    }
    if (!next) return finished;
    tried = next->first->number;
    if (!advance((milestone){next, tried})) finished = false;
  }
}

void sim_run_queued_work(void) {
  lock_driver();
  advance_context(NULL);
  unlock_driver();
}

// Work that is held up may be released by another stream or another thread.
static void let_others_run(void) {
  advance_context(NULL);
  unlock_driver();
  usleep(1000);
  lock_driver();
}

static CUresult reach(milestone point) {
  while (!advance(point))
    let_others_run();
  return point.stream ? fault_of(point.stream->context) : CUDA_SUCCESS;
}

CUresult wait_for(milestone awaited) {
  count_wait();
  return reach(awaited);
}

CUresult end_of(CUstream stream, milestone *end) {
  if (stream->capture) return invalidate(stream->capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  TRY(order_with_legacy_stream(stream));
  *end = last_of(stream);
  return CUDA_SUCCESS;
}

CUresult wait_for_stream(CUstream stream) {
  milestone end;
  TRY(end_of(stream, &end));
  return wait_for(end);
}

CUresult wait_for_context(CUcontext context) {
  for (CUstream each = streams; each; each = each->next)
    if (each->context == context && each->capture)
      return invalidate(each->capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  count_wait();
  while (!advance_context(context))
    let_others_run();
  return fault_of(context);
}

// A query that finds work unfinished says so and then lets it run, so that polling comes to an end.
CUresult query(milestone awaited) {
  if (is_reached(awaited)) return CUDA_SUCCESS;
  advance(awaited);
  return CUDA_ERROR_NOT_READY;
}

CUresult submit(CUstream stream, work contents, const void *payload) {
  if (stream->capture) {
    if (stream->capture->invalidated) return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    add_node(stream->capture->graph, new_work(contents, payload));
    return CUDA_SUCCESS;
  }
  while (stream->depth >= DEEPEST_QUEUE)
    TRY(reach((milestone){stream, stream->first->number}));
  TRY(order_with_legacy_stream(stream));
  append(stream, new_work(contents, payload));
  return CUDA_SUCCESS;
}

void end_streams_of(CUcontext context) {
  advance_context(context);
  for (CUstream each = streams; each; each = each->next) {
    if (each->context != context) continue;
    while (each->first)
      drop_first(each);
    each->capture = NULL;
    end_handle(each);
  }
}
