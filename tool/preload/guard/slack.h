// The mapped bytes just before and after a guarded allocation. A write there does not fault, so
// they hold a pattern, which differs from one allocation to the next.
#pragma once
#include "tool/preload/guard/driver.h"
#include "tool/preload/records/guarded_range.h"

enum { SLACK_WATCHED = 4096 }; // bytes on each side

// Offsets are from the allocation's start. They are negative before it.
typedef struct {
  bool written;
  long long first, last;
} slack_damage;

typedef struct {
  slack_damage before, after;
} slack_state;

CUresult fill_slack(const guard_driver *driver, const guarded_range *range);

// Slack that cannot be read counts as intact.
slack_state inspect_slack(const guard_driver *driver, const guarded_range *range);
