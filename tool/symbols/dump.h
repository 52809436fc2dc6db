// Finds the fault in a GPU core dump. cuda-gdb cannot be used: it crashes on a dump whose faulting
// threads have exited.
#pragma once
#include "tool/protocol/launches.h"
#include "tool/symbols/dump_tables.h"

enum { WARP_SIZE = 32, REGISTER_COUNT = 256 };

// Some values of CUDBGException_t.
enum {
  TRAP = 0, // This is no exception to the GPU.
  OUT_OF_RANGE = 5,
  MISALIGNED = 6,
  FAILED_ASSERT = 12,
  USER_STACK_OVERFLOW = 35
};

// From compute capability 8.0, CUDA keeps this much of each block's shared memory for itself.
enum { RESERVED_SHARED_BYTES = 1024 };

typedef struct {
  uint32_t values[REGISTER_COUNT];
  size_t count;
} register_file;

typedef struct {
  unsigned index[3];
  uint64_t pc; // of the instruction that it would have run next
  register_file registers, predicates;
} faulting_thread;

typedef struct {
  unsigned exception;        // a CUDBGException_t, or 0 for a trap
  unsigned major, minor;     // the device's compute capability
  code_addresses stack;      // starts at the faulting instruction, or is empty if that is unknown
  char kernel[LONGEST_NAME]; // mangled; empty if the dump cannot tell
  bool uses_heap;

  // A warp that has exited leaves nothing in the dump, and the rest is then all zeros.
  bool has_thread;
  bool launched_by_device;
  bool has_clusters;
  unsigned block[3], grid_size[3], block_size[3];
  size_t parameter_offset; // in the first constant bank
  bool has_shared_bytes;
  size_t shared_bytes; // static and dynamic, as the GPU has rounded them up

  // The GPU blames a whole warp, and not only the threads that were at fault.
  int thread_count;
  faulting_thread threads[WARP_SIZE];
  register_file uniform_registers; // empty if other threads of the warp may have changed them
} dump_facts;

// Both return NULL, or what is wrong.
const char *find_fault(const elf_file *dump, dump_facts *found);
const char *read_dump(const char *path, dump_facts *found);
