// The state of the simulated driver. One lock guards all of it. Streams, events, graphs and kernels
// are never freed, so that a stale handle can be recognised.
#pragma once
#include "tests/sim/private.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// An entry point has the real one's parameters, whether it needs them or not.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC visibility push(hidden)

enum { PAGE = 2 << 20 };

static inline size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

// calls.c

typedef enum { NEEDS_NOTHING, NEEDS_INIT, NEEDS_CONTEXT, NEEDS_HEALTH } need;

// Begins every entry point, and holds the lock until that returns.
#define ENTER(needed) \
  __attribute__((cleanup(leave))) CUresult entry_status = enter(__func__, needed); \
  if (entry_status) return entry_status

CUresult enter(const char *function, need needed);
void leave(const CUresult *unused);
void lock_driver(void);
void unlock_driver(void);
void count_wait(void);
long setting(const char *variable, long otherwise);

typedef enum {
  CONTEXT,
  STREAM,
  EVENT,
  CAPTURE,
  GRAPH,
  NODE,
  EXECUTABLE,
  KERNEL,
  FUNCTION
} handle_kind;

// Zeroed memory that is_handle accepts until end_handle is called.
void *new_handle(handle_kind kind, size_t size);
bool is_handle(const void *handle, handle_kind kind);
void end_handle(void *handle);
void *zeroed(size_t size);

// devices.c and contexts.c

struct CUctx_st {
  CUdevice device;
  CUresult fault;
  CUresult late_fault; // one that a core dump is holding back
  long late_since;     // in milliseconds
  bool dumped;         // the late fault's dump has been written
  unsigned peers;      // a bit for each device whose memory it may reach
  int references;      // of a primary context
  size_t limits[CU_LIMIT_MAX];
  CUstream legacy_stream;
};

int device_count(void);
size_t device_memory(void);
int device_attribute(CUdevice_attribute attribute);
CUresult check_device(CUdevice device);
CUcontext current_context(void);

// faults.c

CUresult fault_of(CUcontext context);
void write_pending_dump(CUcontext context);
int take_chosen_ending(void);

// regions.c

typedef enum { DEVICE, POOL, GLOBAL, MANAGED, PINNED, REGISTERED, MAPPING } region_kind;

typedef struct {
  char *bytes;
  size_t size;
  CUmemAllocationProp properties;
  int references;
  int file; // -1 unless it can be exported
  bool imported;
} physical_memory;

typedef struct region {
  struct region *next;
  CUdeviceptr base;
  size_t size;
  region_kind kind;
  char *bytes; // where the contents are: the host cannot touch device addresses
  CUcontext context;
  CUdevice device;
  unsigned long long id;
  bool forgotten;                   // its free is queued, so only earlier work can still use it
  unsigned readers;                 // of a mapping, a bit for each device
  physical_memory *physical;        // of a mapping
  const struct region *reservation; // of a mapping
} region;

extern region *regions; // in order of address

region *find_in(region *list, CUdeviceptr address);
region *find_known(CUdeviceptr address); // as calls see it
region *insert_region(region **list, region contents);
void remove_region(region **list, region *removed);
// Each device has a part of the address space, and reservations have the part after those.
CUdeviceptr find_room(const region *list, int part, size_t size, size_t alignment);
bool is_device_address(CUdeviceptr address);
bool is_host_region(const region *found);
bool can_reach(CUcontext context, CUdeviceptr address);
char *bytes_at(CUdeviceptr address); // pageable memory stands for itself

// memory.c

CUresult take_memory(CUdevice device, size_t size);
void return_memory(CUdevice device, size_t size);
char *map_bytes(size_t size, int file);
CUresult allocate(CUdeviceptr *address, size_t size, region_kind kind);
region *allocation_at(CUdeviceptr address);
void release(region *freed);
void release_memory_of(CUcontext context);

// kernels.c

typedef struct {
  size_t offset, size;
} parameter;

struct CUkern_st {
  const char *name;
  size_t parameter_count;
  parameter *parameters;
  int registers, thread_bound, static_shared, dynamic_shared;
  CUfunction function;
};

struct CUfunc_st {
  CUkernel kernel;
};

CUkernel kernel_of(const void *kernel_or_function);
int threads_by_registers(CUkernel kernel);
int resident_blocks(size_t threads);

// cubin.c

// `image` is a cubin, a fat binary or nvcc's wrapper around one. The result is NULL if it holds no
// uncompressed cubin.
const void *find_cubin(const void *image);
bool read_kernel(const void *cubin, const char *name, CUkernel kernel);
size_t global_size(const void *cubin, const char *name);

// queue.c

typedef enum {
  LAUNCH,
  COPY,
  FILL,
  WAIT_FOR_WORK,
  WAIT_FOR_VALUE,
  HOST_CALL,
  ALLOCATE,
  FREE
} work_kind;

// All the work of a stream up to and including a number.
typedef struct {
  CUstream stream;
  uint64_t number;
} milestone;

typedef struct work {
  struct work *next;
  uint64_t number;
  work_kind kind;
  CUDA_KERNEL_NODE_PARAMS launch;
  int ending; // of a launch
  CUdeviceptr to, from;
  size_t to_pitch, from_pitch, width, height; // in bytes and rows
  uint64_t value;
  size_t value_size;
  milestone awaited;
  CUhostFn host_function;
  void *host_data;
  size_t payload_size;
  _Alignas(16) char payload[]; // a launch's arguments, or the source of a copy that has no `from`
} work;

typedef struct capture capture;

struct CUstream_st {
  CUstream next;
  CUcontext context;
  unsigned flags;
  unsigned long long id;
  work *first, *last;
  int depth;
  capture *capture;
};

struct CUevent_st {
  milestone recorded;
  capture *capture;
};

extern CUstream streams;

CUstream new_stream(CUcontext context, unsigned flags);
CUresult find_stream(CUstream *stream, CUstream default_stream);
bool is_blocking(CUstream stream);
work *new_work(work contents, const void *payload);
// Queues a copy of the work, or adds one to the graph that the stream is capturing.
CUresult submit(CUstream stream, work contents, const void *payload);
CUresult end_of(CUstream stream, milestone *end);
CUresult wait_for(milestone awaited);
CUresult wait_for_stream(CUstream stream);
CUresult wait_for_context(CUcontext context);
CUresult query(milestone awaited);
void end_streams_of(CUcontext context);

// Replaces a caller's stream argument by the stream that it stands for.
#define FIND_STREAM(stream) TRY(find_stream(&(stream), DEFAULT_STREAM))

// faults.c and launches.c

bool run_kernel(CUcontext context, const work *launch); // false while it has not ended
CUresult prepare_launch(const CUDA_KERNEL_NODE_PARAMS *given, work **launch);

// capture.c and graphs.c

struct capture {
  CUgraph graph;
  CUstream origin;
  CUstreamCaptureMode mode;
  const void *thread;
  bool invalidated;
};

struct CUgraph_st {
  CUgraphNode first, last;
};

struct CUgraphNode_st {
  CUgraphNode next;
  CUgraphNode original; // of a node that was copied
  work *work;
  CUgraph child;
  void **arguments; // as cuGraphKernelNodeGetParams gives them
};

struct CUgraphExec_st {
  CUgraph graph;
};

CUgraphNode add_node(CUgraph graph, work *contents);
void begin_capture(CUstream stream, CUstreamCaptureMode mode);
CUresult invalidate(capture *broken, CUresult status);
capture *blocking_capture(CUcontext context);
// For a call that may wait or allocate, which the captures under way may forbid.
CUresult check_unsafe_call(void);

#pragma GCC visibility pop
