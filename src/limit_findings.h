// Holds a launch's shape against the limits of the device and the kernel.
#pragma once
#include "facts.h"
#include "report.h"

// Returns the number of broken rules.
CUCHECK_COLD int cucheck_explain_sides(cucheck_report *report, const char *what,
                                       const cucheck_extent *extent, const int *limit) {
  int broken = 0;
  for (int i = 0; i < 3; i++) {
    long long side = extent->side[i];
    char axis = "xyz"[i];
    if (side >= 1 && side <= limit[i]) continue;
    broken++;
    if (!side) {
      cucheck_say(report, CUCHECK_CAUSE, "zero_side", "%s.%c is 0; the least is 1", what, axis);
      cucheck_say(report, CUCHECK_NEXT, "round_up",
                  "round the block count up, as cucheck_grid does, and skip the launch when there "
                  "is no work");
    } else if (side < 0) {
      cucheck_say(report, CUCHECK_CAUSE, "negative_side",
                  "%s.%c is %lld, which dim3 would wrap to %u", what, axis, side, (unsigned)side);
      cucheck_say(report, CUCHECK_NEXT, "widen_count",
                  "look for an int that overflowed; compute the count in size_t");
    } else {
      cucheck_say(report, CUCHECK_CAUSE, "side_too_large", "%s.%c is %lld; this device allows %d",
                  what, axis, side, limit[i]);
      if (side > UINT32_MAX)
        cucheck_say(report, CUCHECK_NOTE, "wrapped_side", "dim3 would wrap %lld to %u", side,
                    (unsigned)side);
      else if (side > UINT32_MAX - (1LL << 24))
        cucheck_say(report, CUCHECK_SUSPECT, "wrapped_side",
                    "%lld is what %lld%s becomes in a dim3", side, side - (1LL << 32),
                    side == UINT32_MAX ? ", or a count too wide for cucheck_grid," : "");
      cucheck_say(report, CUCHECK_NEXT, "shrink_side", "keep %s.%c at %d or less, and %s", what,
                  axis, limit[i],
                  *what == 'b' ? "launch more blocks"
                  : i          ? "put the long axis in grid.x or loop over it in the kernel"
                               : "loop over the rest in the kernel");
    }
  }
  return broken;
}

// The threads in a block; 0 if a side is out of all proportion, which its own finding covers.
CUCHECK_COLD long long cucheck_volume(const cucheck_extent *extent) {
  long long volume = 1;
  for (int i = 0; i < 3; i++)
    volume *= extent->side[i] > 0 && extent->side[i] <= 1 << 20 ? extent->side[i] : 0;
  return volume;
}

CUCHECK_COLD int cucheck_explain_threads(cucheck_report *report, const cucheck_extent *block,
                                         const cucheck_limits *limits) {
  long long threads = cucheck_volume(block);
  int most = limits->kernel_threads < limits->threads ? limits->kernel_threads : limits->threads;
  if (threads <= most) return 0;
  // Registers are given out 8 to a thread and 4 warps at a time.
  int per_thread = (limits->kernel_registers + 7) / 8 * 8;
  int fit = per_thread ? limits->registers / per_thread / 128 * 128 : limits->threads;
  int already_said = threads == block->side[0] && threads > limits->block[0];
  if (already_said && most == limits->block[0]) return 0;
  if (threads > limits->threads && !already_said)
    cucheck_say(report, CUCHECK_CAUSE, "too_many_threads",
                "the block has %lld x %lld x %lld = %lld threads; this device allows %d",
                block->side[0], block->side[1], block->side[2], threads, limits->threads);
  if (fit < limits->threads && threads > fit)
    cucheck_say(
        report, CUCHECK_CAUSE, "too_many_registers",
        "%lld threads of %d registers each do not fit in a block's %d registers; %d threads do",
        threads, limits->kernel_registers, limits->registers, fit);
  if (most < limits->threads && most < fit)
    cucheck_say(report, CUCHECK_CAUSE, "launch_bounds",
                "the block has %lld threads; the kernel's __launch_bounds__ allow %d", threads,
                most);
  cucheck_say(report, CUCHECK_NEXT, "shrink_block", "use at most %d threads a block", most);
  return 1;
}

CUCHECK_COLD int cucheck_explain_shared(cucheck_report *report, long long shared,
                                        const cucheck_limits *limits) {
  if (shared >= 0 && shared <= limits->dynamic_shared) return 0;
  if (shared < 0) {
    cucheck_say(report, CUCHECK_CAUSE, "negative_shared",
                "the size of dynamic shared memory is %lld bytes", shared);
    return 1;
  }
  int room = limits->shared_opt_in - limits->static_shared;
  cucheck_words in_addition = {{0}};
  if (limits->static_shared)
    CUCHECK_APPEND(in_addition.text, " plus %d of static", limits->static_shared);
  cucheck_say(report, CUCHECK_CAUSE, "too_much_shared",
              "%s of dynamic shared memory%s is over the kernel's limit of %s",
              cucheck_bytes((unsigned long long)shared).text, in_addition.text,
              cucheck_bytes((unsigned)(limits->dynamic_shared + limits->static_shared)).text);
  if (shared <= room)
    cucheck_say(report, CUCHECK_NEXT, "opt_in",
                "first call cudaFuncSetAttribute(kernel, "
                "cudaFuncAttributeMaxDynamicSharedMemorySize, %lld)",
                shared);
  else
    cucheck_say(report, CUCHECK_NEXT, "shrink_shared",
                "ask for less: even after cudaFuncSetAttribute, this device leaves the kernel %s",
                cucheck_bytes((unsigned)room).text);
  return 1;
}

// Lists every broken rule, and returns how many there are.
CUCHECK_COLD int cucheck_explain_shape(cucheck_report *report, const cucheck_shape *shape,
                                       const cucheck_limits *limits) {
  int broken = cucheck_explain_sides(report, "grid", &shape->grid, limits->grid);
  broken += cucheck_explain_sides(report, "block", &shape->block, limits->block);
  broken += cucheck_explain_threads(report, &shape->block, limits);
  broken += cucheck_explain_shared(report, shape->shared, limits);
  long long blocks = cucheck_volume(&shape->grid), threads = cucheck_volume(&shape->block);
  int swapped = blocks >= 32 && blocks <= limits->kernel_threads &&
                (threads > limits->threads || shape->block.side[0] > limits->threads);
  for (int i = 0; i < 3; i++) {
    swapped = swapped && shape->grid.side[i] <= limits->block[i] && shape->block.side[i] >= 1 &&
              shape->block.side[i] <= limits->grid[i];
    if (limits->cluster[i] < 2 || shape->grid.side[i] % limits->cluster[i] == 0) continue;
    char axis = "xyz"[i];
    cucheck_say(report, CUCHECK_CAUSE, "cluster",
                "grid.%c is %lld; the kernel's __cluster_dims__ need a multiple of %d", axis,
                shape->grid.side[i], limits->cluster[i]);
    broken++;
  }
  if (swapped)
    cucheck_say(report, CUCHECK_SUSPECT, "swapped",
                "grid and block look swapped: they are legal the other way round");
  return broken;
}
