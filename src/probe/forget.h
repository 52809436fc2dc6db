// Takes out of the history the launches that are proved to have finished. These functions take the
// lock themselves.
#pragma once
#include "src/probe/remember.h"

CUCHECK__COLD unsigned long long cucheck__latest_launch_number(void) {
  cucheck__remember_configured();
  const cucheck__history *history = cucheck__lock()->history;
  unsigned long long number = history ? history->launch_count : 0;
  cucheck__unlock();
  return number;
}

// A `stream` of NULL stands for the whole current device.
CUCHECK__COLD cucheck__span cucheck__span_of(cudaStream_t stream, unsigned long long up_to) {
  int is_created = stream && !cucheck__is_default_stream(stream);
  cucheck__span span = {up_to, cucheck__current_device(), cucheck__queue_of(stream), is_created};
  return span;
}

// The legacy stream waits for every blocking stream. A launch on one of those in turn waited for
// the legacy stream's earlier work, which is therefore finished up to `legacy_up_to`.
CUCHECK__COLD int cucheck__covers_launch(const cucheck__span *span, unsigned long long legacy_up_to,
                                         const cucheck__launch *launch) {
  const uintptr_t legacy = (uintptr_t)cudaStreamLegacy;
  if (launch->is_captured || launch->number > span->up_to) return 0;
  // A created stream may be waited for while another device is current.
  if (span->is_created_stream && launch->queue == span->queue) return 1;
  if (launch->device != span->device) return 0;
  if (!span->queue || launch->queue == span->queue) return 1;
  if (span->queue == legacy) return launch->is_blocking;
  return launch->queue == legacy && launch->number < legacy_up_to;
}

// Returns the number of the latest launch on a blocking stream that it forgot, or 0.
CUCHECK__COLD unsigned long long cucheck__sweep(cucheck__history *history,
                                                const cucheck__span *span,
                                                unsigned long long legacy_up_to) {
  unsigned long long latest_blocking = 0;
  cucheck__record **link = &history->unfinished;
  while (*link) {
    cucheck__record *record = *link;
    record->is_unfinished = 0;
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
      const cucheck__launch *launch = &record->launches[slot];
      if (!record->fingerprints[slot]) continue;
      if (!cucheck__covers_launch(span, legacy_up_to, launch)) {
        record->is_unfinished = 1;
        continue;
      }
      record->fingerprints[slot] = 0;
      if (launch->is_blocking && launch->number > latest_blocking) latest_blocking = launch->number;
    }
    if (record->is_unfinished)
      link = &record->next_unfinished;
    else
      *link = record->next_unfinished;
    if (!record->is_unfinished) record->pushed_out = 0;
  }
  return latest_blocking;
}

CUCHECK__COLD void cucheck__forget(cucheck__span span) {
  if (!span.up_to) return;
  cucheck__history *history = cucheck__lock()->history;
  if (history && !history->faults_come_late) {
    unsigned long long legacy_up_to = cucheck__sweep(history, &span, 0);
    if (legacy_up_to && span.queue) cucheck__sweep(history, &span, legacy_up_to);
  }
  cucheck__unlock();
}

CUCHECK__COLD unsigned cucheck__event_slot(cudaEvent_t event) {
  return (unsigned)((uintptr_t)event % CUCHECK__EVENTS);
}

CUCHECK__COLD void cucheck__note_event(cudaEvent_t event, cucheck__span span) {
  cucheck__history *history = cucheck__lock()->history;
  if (history) {
    history->events[cucheck__event_slot(event)].event = event;
    history->events[cucheck__event_slot(event)].span = span;
  }
  cucheck__unlock();
}

// The span is empty if the event is not known.
CUCHECK__COLD cucheck__span cucheck__span_of_event(cudaEvent_t event) {
  cucheck__span span = {0, 0, 0, 0};
  const cucheck__history *history = cucheck__lock()->history;
  if (history && history->events[cucheck__event_slot(event)].event == event)
    span = history->events[cucheck__event_slot(event)].span;
  cucheck__unlock();
  return span;
}

// Returns a bit for each of the launch's pointers that is inside the buffer.
CUCHECK__COLD unsigned cucheck__uses_of(const cucheck__launch *launch, const void *buffer,
                                        size_t size) {
  unsigned uses = 0;
  for (int i = 0; i < launch->kernel->pointer_count; i++)
    if (launch->pointers[i] - (uintptr_t)buffer < size) uses |= 1U << i;
  return uses;
}

// Notes that the launches which were given a buffer came before its free, so that it is not held
// against them. Returns the span up to the latest of them.
CUCHECK__COLD cucheck__span cucheck__note_free(const void *buffer, size_t size) {
  cucheck__span span = {0, 0, 0, 0};
  const cucheck__history *history = cucheck__lock()->history;
  cucheck__record *record = history && size ? history->unfinished : NULL;
  for (; record; record = record->next_unfinished) {
    for (int slot = 0; slot < CUCHECK__LAUNCHES_A_KERNEL; slot++) {
      cucheck__launch *launch = &record->launches[slot];
      unsigned uses = record->fingerprints[slot] ? cucheck__uses_of(launch, buffer, size) : 0;
      launch->freed_later |= uses;
      if (!uses || launch->is_captured || launch->number < span.up_to) continue;
      span.up_to = launch->number;
      span.device = launch->device;
      span.queue = launch->queue;
    }
  }
  cucheck__unlock();
  return span;
}

// For a checked wait for the whole device, which a later report can name.
CUCHECK__COLD void cucheck__note_clean_wait(cucheck__span span, const cucheck__site *site) {
  cucheck__forget(span);
  if (cucheck__faults_come_late()) return;
  cucheck__process *process = cucheck__lock();
  cucheck__copy_path(process->last_clean.file, sizeof process->last_clean.file, site->file);
  process->last_clean.line = site->line;
  process->last_clean_device = span.device;
  cucheck__unlock();
}
