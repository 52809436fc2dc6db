// Launches, with their arguments as they were when they were made.
#pragma once
#include "tool/preload/records/contexts.h"
#include "tool/preload/records/kernels.h"
#include "tool/preload/records/stacks.h"

#include <sys/queue.h>

typedef struct {
  CUfunction function;
  unsigned grid[3], block[3], shared;
  void **parameters, **extra; // As cuLaunchKernel takes them.
} launch_request;

typedef struct launch launch;

typedef struct {
  CUgraphNode node;
  CUgraphNode outer_node; // The node of the outermost graph that is it, or that holds it.
  bool disabled;
  launch *launch;
} graph_kernel;

// The kernels of an executable graph. While it has several holders, it is not changed.
typedef struct {
  atomic_int holders;
  size_t count;
  graph_kernel kernels[];
} graph_contents;

struct launch {
  atomic_int holders;
  uint64_t number; // It counts from 1, and is 0 for a kernel in a graph, and for a wait.
  bool is_graph;
  bool accused;          // It was made by a call that has been reported as wrong.
  const kernel *kernel;  // It is NULL for a graph, and if the driver does not know the function.
  graph_contents *graph; // It is NULL for a kernel, and for a graph that was not seen being made.
  context *context;
  CUstream stream;
  stack_id stack;
  unsigned grid[3], block[3], shared;

  // These belong to progress.c.
  TAILQ_ENTRY(launch) in_queue;
  uint32_t marks_before; // How many marks its stream has passed when it starts.
  uint64_t queued_by;    // The launch count once the driver had it.

  uint64_t words[]; // The first parameter_bytes(kernel) bytes of its parameters.
};

// The caller holds what these return, which is NULL if there is no memory. The second takes over
// the caller's hold on `contents`.
launch *new_kernel_launch(const launch_request *request);
launch *new_graph_launch(graph_contents *contents);

launch *hold_launch(launch *held);
void release_launch(launch *held); // These two accept NULL.
void release_graph(graph_contents *held);

bool have_same_arguments(const launch *a, const launch *b); // The kernel and the shape count too.

// Numbers a launch that is about to be queued, and keeps it among the recent ones.
void record_launch(launch *queued);
uint64_t launch_count(void);

// The visitor runs with the records locked. It gets the latest kernel launches, newest first.
typedef void launch_visitor(const launch *each, void *data);
void visit_latest_launches(launch_visitor *visit, void *data);
