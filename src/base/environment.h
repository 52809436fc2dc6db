// What the process can learn about itself.
#pragma once
#include "src/base/posix.h"
#include "src/base/windows.h"

// Reads the start of a file. The rest of the buffer is zeros.
CUCHECK__LOCAL void cucheck__read_file(const char *path, char *buffer, size_t size) {
  memset(buffer, 0, size);
  FILE *file = fopen(path, "r");
  if (!file) return;
  buffer[fread(buffer, 1, size - 1, file)] = 0;
  fclose(file);
}

// Whether the process was forked and has not called exec, from the text of /proc/self/stat.
CUCHECK__COLD int cucheck__is_forked(const char *stat) {
  enum { FIELDS_BEFORE_FLAGS = 7, FORKED_WITHOUT_EXEC = 0x40 };
  const char *field = strrchr(stat, ')');
  for (int i = 0; field && i < FIELDS_BEFORE_FLAGS; i++)
    field = strchr(field + 1, ' ');
  return field && (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
}

// Reads one of CUDA's own switches as CUDA does.
CUCHECK__COLD int cucheck__is_switched_on(const char *variable) {
  const char *value = getenv(variable);
  return value && strtol(value, NULL, 10) != 0;
}

// Returns the launcher's number for this process, or -1.
CUCHECK__COLD int cucheck__rank(void) {
  // Inner launchers come first: torchrun may run under Slurm.
  static const char *const variables[] = {
      "RANK",     "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK",
      "PMI_RANK", "PALS_RANKID",          "FLUX_TASK_RANK",      "SLURM_PROCID"};
  for (int i = 0; i < CUCHECK__COUNT(variables); i++) {
    const char *value = getenv(variables[i]);
    if (!value) continue;
    char *end = NULL;
    long long rank = strtoll(value, &end, 10);
    int is_number = end != value && cucheck__setting_is(end, "");
    if (is_number && rank >= 0 && rank <= INT32_MAX) return (int)rank;
  }
  return -1;
}
