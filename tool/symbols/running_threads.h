// Where the threads of a core dump are, for a kernel that does not finish.
#pragma once
#include "tool/symbols/device_lines.h"

enum { MOST_THREAD_PLACES = 8 };

typedef struct {
  char file[512];
  int line;              // 0 without line information
  char kernel_file[512]; // With kernel_line, the outermost of the user's frames.
  int kernel_line;
  char function[160], kernel[160];
  size_t threads;
  unsigned block[3], thread[3]; // one of them
} thread_place;

typedef struct {
  size_t threads;
  int count, places_left_out;
  thread_place places[MOST_THREAD_PLACES]; // the user's own lines, those with most threads first
} running_threads;

// Both return NULL, or what is wrong.
const char *count_running_threads(const elf_file *dump, running_threads *found);
const char *find_running_threads(const char *dump_path, running_threads *found);
