// Holds a launch's shape against the limits of the device and the kernel. Each function adds a
// finding for every rule that is broken, and returns how many those are.
#pragma once
#include "src/model/shape.h"
#include "src/report/report.h"

// Gives "256" or "(8, 8, 1)".
CUCHECK__COLD cucheck__words cucheck__describe_extent(const cucheck__extent *extent) {
  const long long *side = extent->side;
  cucheck__words words = {{0}};
  if (side[1] == 1 && side[2] == 1)
    CUCHECK__APPEND(words.text, "%lld", side[0]);
  else
    CUCHECK__APPEND(words.text, "(%lld, %lld, %lld)", side[0], side[1], side[2]);
  return words;
}

// Gives "scale<<<64, 256>>>".
CUCHECK__COLD cucheck__phrase cucheck__describe_shape(const char *kernel,
                                                      const cucheck__shape *shape) {
  cucheck__phrase phrase = {{0}};
  cucheck__words grid = cucheck__describe_extent(&shape->grid);
  cucheck__words block = cucheck__describe_extent(&shape->block);
  CUCHECK__APPEND(phrase.text, "%s<<<%s, %s", kernel, grid.text, block.text);
  if (shape->shared) CUCHECK__APPEND(phrase.text, ", %lld", shape->shared);
  CUCHECK__APPEND(phrase.text, ">>>");
  return phrase;
}

// `name` is such as "grid.y".
CUCHECK__COLD void cucheck__explain_long_side(cucheck_report *report, const char *name,
                                              long long side, int limit) {
  const long long wrap = 1LL << 32;
  const long long likely_negative = wrap - (1LL << 24);
  CUCHECK__SAY(report, CAUSE, side_too_large, "%s is %lld; this device allows %d", name, side,
               limit);
  if (side >= wrap)
    CUCHECK__SAY(report, NOTE, wrapped_side, "dim3 would wrap %lld to %lld", side, side % wrap);
  else if (side >= likely_negative)
    CUCHECK__SAY(report, SUSPECT, wrapped_side, "%lld is what %lld%s becomes in a dim3", side,
                 side - wrap, side == wrap - 1 ? ", or a count too wide for cucheck_grid," : "");

  const char *remedy = "put the long axis in grid.x or loop over it in the kernel";
  if (strcmp(name, "grid.x") == 0) remedy = "loop over the rest in the kernel";
  if (cucheck__starts_with(name, "block")) remedy = "launch more blocks";
  CUCHECK__SAY(report, NEXT, shrink_side, "keep %s at %d or less, and %s", name, limit, remedy);
}

CUCHECK__COLD int cucheck__explain_side(cucheck_report *report, const char *what, int axis,
                                        long long side, int limit) {
  if (side >= 1 && side <= limit) return 0;
  cucheck__words name = {{0}};
  CUCHECK__APPEND(name.text, "%s.%c", what, 'x' + axis);
  if (side == 0) {
    CUCHECK__SAY(report, CAUSE, zero_side, "%s is 0; the least is 1", name.text);
    CUCHECK__SAY(report, NEXT, round_up,
                 "round the block count up, as cucheck_grid does, and skip the launch when there "
                 "is no work");
  } else if (side < 0) {
    CUCHECK__SAY(report, CAUSE, negative_side, "%s is %lld, which dim3 would wrap to %u", name.text,
                 side, (unsigned)side);
    CUCHECK__SAY(report, NEXT, widen_count,
                 "look for an int that overflowed; compute the count in size_t");
  } else {
    cucheck__explain_long_side(report, name.text, side, limit);
  }
  return 1;
}

// Returns 0 if a side is out of all proportion, which has a finding of its own.
CUCHECK__COLD long long cucheck__volume(const cucheck__extent *extent) {
  long long volume = 1;
  for (int axis = 0; axis < 3; axis++) {
    long long side = extent->side[axis];
    if (side < 1 || side > 1 << 20) return 0;
    volume *= side;
  }
  return volume;
}

// Registers are given out 8 to a thread, and to 128 threads at a time.
CUCHECK__COLD int cucheck__threads_that_fit(const cucheck__limits *limits) {
  int per_thread = (limits->kernel_registers + 7) / 8 * 8;
  return per_thread ? limits->registers / per_thread / 128 * 128 : limits->threads;
}

CUCHECK__COLD int cucheck__explain_threads(cucheck_report *report, const cucheck__extent *block,
                                           const cucheck__limits *limits) {
  long long threads = cucheck__volume(block);
  int most = limits->kernel_threads < limits->threads ? limits->kernel_threads : limits->threads;
  int is_one_long_side = threads == block->side[0] && threads > limits->block[0];
  if (threads <= most || (is_one_long_side && most == limits->block[0])) return 0;

  int fit = cucheck__threads_that_fit(limits);
  if (threads > limits->threads && !is_one_long_side)
    CUCHECK__SAY(report, CAUSE, too_many_threads,
                 "the block has %lld x %lld x %lld = %lld threads; this device allows %d",
                 block->side[0], block->side[1], block->side[2], threads, limits->threads);
  if (fit < limits->threads && threads > fit)
    CUCHECK__SAY(report, CAUSE, too_many_registers,
                 "%lld threads of %d registers each do not fit in a block's %d registers; %d "
                 "threads do",
                 threads, limits->kernel_registers, limits->registers, fit);
  if (most < limits->threads && most < fit)
    CUCHECK__SAY(report, CAUSE, launch_bounds,
                 "the block has %lld threads; the kernel's __launch_bounds__ allow %d", threads,
                 most);
  CUCHECK__SAY(report, NEXT, shrink_block, "use at most %d threads a block", most);
  return 1;
}

CUCHECK__COLD int cucheck__explain_shared(cucheck_report *report, long long shared,
                                          const cucheck__limits *limits) {
  if (shared < 0) {
    CUCHECK__SAY(report, CAUSE, negative_shared, "the size of dynamic shared memory is %lld bytes",
                 shared);
    return 1;
  }
  if (shared <= limits->dynamic_shared) return 0;

  cucheck__words asked = cucheck__bytes((unsigned long long)shared);
  cucheck__words limit = cucheck__bytes((unsigned)(limits->dynamic_shared + limits->static_shared));
  cucheck__words in_addition = {{0}};
  if (limits->static_shared)
    CUCHECK__APPEND(in_addition.text, " plus %d of static", limits->static_shared);
  CUCHECK__SAY(report, CAUSE, too_much_shared,
               "%s of dynamic shared memory%s is over the kernel's limit of %s", asked.text,
               in_addition.text, limit.text);
  if (limits->has_shared_mode) return 1;

  int room = limits->shared_opt_in - limits->static_shared;
  cucheck__words most = cucheck__bytes((unsigned)room);
  if (shared <= room)
    CUCHECK__SAY(report, NEXT, opt_in,
                 "first call cudaFuncSetAttribute(kernel, "
                 "cudaFuncAttributeMaxDynamicSharedMemorySize, %lld)",
                 shared);
  else
    CUCHECK__SAY(report, NEXT, shrink_shared,
                 "ask for less: even after cudaFuncSetAttribute, this device leaves the kernel %s",
                 most.text);
  return 1;
}

CUCHECK__COLD int cucheck__explain_cluster(cucheck_report *report, int axis, long long side,
                                           int cluster) {
  if (cluster < 2 || side % cluster == 0) return 0;
  CUCHECK__SAY(report, CAUSE, cluster,
               "grid.%c is %lld; the kernel's __cluster_dims__ need a multiple of %d", 'x' + axis,
               side, cluster);
  return 1;
}

// Whether the block is too large, and the grid would make a likely block in its place.
CUCHECK__COLD int cucheck__looks_swapped(const cucheck__shape *shape,
                                         const cucheck__limits *limits) {
  const int one_warp = 32;
  for (int axis = 0; axis < 3; axis++) {
    long long block_side = shape->block.side[axis];
    if (shape->grid.side[axis] > limits->block[axis]) return 0;
    if (block_side < 1 || block_side > limits->grid[axis]) return 0;
  }
  long long blocks = cucheck__volume(&shape->grid);
  if (blocks < one_warp || blocks > limits->kernel_threads) return 0;
  return cucheck__volume(&shape->block) > limits->threads || shape->block.side[0] > limits->threads;
}

CUCHECK__COLD int cucheck__explain_shape(cucheck_report *report, const cucheck__shape *shape,
                                         const cucheck__limits *limits) {
  const long long *grid = shape->grid.side;
  const long long *block = shape->block.side;
  int broken = 0;
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_side(report, "grid", axis, grid[axis], limits->grid[axis]);
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_side(report, "block", axis, block[axis], limits->block[axis]);
  broken += cucheck__explain_threads(report, &shape->block, limits);
  broken += cucheck__explain_shared(report, shape->shared, limits);
  for (int axis = 0; axis < 3; axis++)
    broken += cucheck__explain_cluster(report, axis, grid[axis], limits->cluster[axis]);
  if (cucheck__looks_swapped(shape, limits))
    CUCHECK__SAY(report, SUSPECT, swapped,
                 "grid and block look swapped: they are legal the other way round");
  if (broken) report->message = cucheck_cuda_text(cudaErrorInvalidConfiguration);
  return broken;
}
