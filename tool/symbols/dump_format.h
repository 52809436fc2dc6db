// The tables of a GPU core dump, which is an ELF file. The toolkit's cudacoredump.h describes them.
// Rows only ever grow, so just their first fields are declared, and a field that an old driver does
// not write reads as zero. Each table names the row that it belongs to, in sh_link and sh_info.
#pragma once
#include <elf.h>
#include <stdint.h>

#define REGISTER_TABLE (SHT_LOUSER + 5) // of a thread
#define MODULE_IMAGE (SHT_LOUSER + 7)
#define CALLER_TABLE (SHT_LOUSER + 8) // of a thread
#define DEVICE_TABLE (SHT_LOUSER + 9)
#define PROCESSOR_TABLE (SHT_LOUSER + 11)        // of a device
#define GRID_TABLE (SHT_LOUSER + 12)             // of a device
#define BLOCK_TABLE (SHT_LOUSER + 13)            // of a processor
#define WARP_TABLE (SHT_LOUSER + 14)             // of a block
#define THREAD_TABLE (SHT_LOUSER + 15)           // of a warp
#define PREDICATE_TABLE (SHT_LOUSER + 17)        // of a thread
#define UNIFORM_REGISTER_TABLE (SHT_LOUSER + 19) // of a warp

typedef struct {
  uint64_t names[3];
  uint32_t id, pci_bus, pci_device, processors, warps, lanes, registers, predicates;
  uint32_t major, minor;
} device_row;

typedef struct {
  uint32_t id, padding;
  uint32_t exception, has_error_pc; // since driver 555
  uint64_t error_pc;
} processor_row;

typedef struct {
  uint64_t id, context, function, entry, module, parent, parameter_offset;
  uint32_t type, launched_by_device, status, registers;
  uint32_t grid_size[3], block_size[3];
  uint32_t blocking, host_thread;
  uint32_t cluster_size[3];
} grid_row;

typedef struct {
  uint64_t grid;
  uint32_t index[3];
} block_row;

typedef struct {
  uint64_t error_pc;
  uint32_t id, valid_lanes, active_lanes, trapped, has_error_pc, padding;
  uint32_t registers, more_padding;
  uint32_t shared_bytes; // since driver 570
} warp_row;

typedef struct {
  uint64_t pc, offset;
  uint32_t lane, index[3], exception, call_depth;
} thread_row;

typedef struct {
  uint64_t offset, return_address;
} caller_row;
