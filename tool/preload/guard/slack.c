#include "tool/preload/guard/slack.h"

typedef struct {
  long long offset; // from the allocation's start
  size_t size;
} slack;

static size_t watched_part(size_t size) { return size < SLACK_WATCHED ? size : SLACK_WATCHED; }

static slack slack_before(const guarded_range *range) {
  size_t size = watched_part(range->base - range->mapping);
  return (slack){-(long long)size, size};
}

static slack slack_after(const guarded_range *range) {
  size_t size = watched_part(range->mapping + range->mapped - range->base - range->size);
  return (slack){(long long)range->size, size};
}

// Allocations made close together differ at every offset, and so do neighbouring words, so that a
// copy from one slack into another shows. As floats the words are between -2 and -0.00003, so that
// adding one to another shows too. No byte is 0 or 255, which programs write most.
static unsigned char pattern_at(const guarded_range *range, long long offset) {
  enum { PERIOD = 251, LEAST_EXPONENT_BYTE = 0xb8, EXPONENT_BYTES = 8 };
  uint64_t position = (uint64_t)(offset + SLACK_WATCHED);
  if (position % sizeof(float) == sizeof(float) - 1)
    return (unsigned char)(LEAST_EXPONENT_BYTE + range->serial % EXPONENT_BYTES);
  return (unsigned char)(1 + (range->serial * 37 + position) % PERIOD);
}

static CUresult fill(const guard_driver *driver, const guarded_range *range, slack part) {
  unsigned char bytes[SLACK_WATCHED];
  if (!part.size) return CUDA_SUCCESS;
  for (size_t i = 0; i < part.size; i++)
    bytes[i] = pattern_at(range, part.offset + (long long)i);
  return driver->write(range->base + (CUdeviceptr)part.offset, bytes, part.size);
}

CUresult fill_slack(const guard_driver *driver, const guarded_range *range) {
  CUresult status = fill(driver, range, slack_before(range));
  return status ? status : fill(driver, range, slack_after(range));
}

static slack_damage inspect(const guard_driver *driver, const guarded_range *range, slack part) {
  unsigned char bytes[SLACK_WATCHED];
  slack_damage damage = {0};
  if (!part.size || driver->read(bytes, range->base + (CUdeviceptr)part.offset, part.size))
    return damage;
  for (size_t i = 0; i < part.size; i++) {
    long long offset = part.offset + (long long)i;
    if (bytes[i] == pattern_at(range, offset)) continue;
    if (!damage.written) damage.first = offset;
    damage.last = offset;
    damage.written = true;
  }
  return damage;
}

slack_state inspect_slack(const guard_driver *driver, const guarded_range *range) {
  return (slack_state){.before = inspect(driver, range, slack_before(range)),
                       .after = inspect(driver, range, slack_after(range))};
}
