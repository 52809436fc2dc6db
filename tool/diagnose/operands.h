// The memory that a call to cuBLAS or cuFFT will touch, in terms that suit both.
#pragma once
#include "tool/protocol/libraries.h"

typedef enum { WHOLE_COLUMNS, ABOVE_DIAGONAL, BELOW_DIAGONAL } column_part;

// Elements that are sure to be touched: `rows` of them in each of `columns` columns, which start
// `pitch` elements apart. A vector has one row.
typedef struct {
  uint64_t rows, columns, pitch;
  column_part part;
} footprint;

typedef struct {
  const char *name;
  uintptr_t address;
  bool on_host; // It is the host that touches it, and not the device.
  bool written, transposed;
  bool may_be_null, is_batch;
  size_t element_size, alignment;
  uint64_t span; // It counts elements, from the first to the last, and is never 0.
  footprint touched;
  uint64_t batch_step; // The bytes from the first of a batch to the next, if `is_batch`.
} library_operand;

typedef struct {
  int count;
  bool in_place_allowed; // Two operands may be the very same elements.
  library_operand all[MOST_CALL_OPERANDS];
} operand_list;

// These give UINT64_MAX for a result that does not fit, which is larger than any allocation.
uint64_t capped_sum(uint64_t a, uint64_t b);
uint64_t capped_product(uint64_t a, uint64_t b);

uint64_t operand_bytes(const library_operand *operand);

// Whether two operands share an element. Interleaved blocks of one matrix do not.
bool operands_overlap(const library_operand *a, const library_operand *b);

typedef struct {
  const library_operand *output, *other; // They are NULL if there is no overlap.
} overlap;

// Finds an output that shares elements with another operand in a way that the call forbids. If the
// members of a batch overlap, the other operand is the output itself.
overlap find_overlap(const operand_list *operands);

// `device` is the current one, or -1.
static inline bool is_of_other_device(handle_facts handle, int device) {
  return handle.state == LIVE_HANDLE && device >= 0 && handle.device >= 0 &&
         handle.device != device;
}

// The bytes in an element of a cudaDataType, and in its real part; 0 if the type is not known.
size_t data_type_size(long long type);
size_t data_type_part_size(long long type);
const char *data_type_name(long long type);
