// A report, as a handler receives it.
#pragma once
#include "src/public/linkage.h"

// The library that a status belongs to.
typedef enum {
  CUCHECK_CUDA, // the runtime
  CUCHECK_CUFFT,
  CUCHECK_CUBLAS,
  CUCHECK_DRIVER,
  CUCHECK_CURAND,
  CUCHECK_CUSPARSE,
  CUCHECK_CUSOLVER,
  CUCHECK_NVRTC,
  CUCHECK_NCCL,
  CUCHECK_CUDNN
} cucheck_library;

// The kinds of finding, in the order that a report gives them.
typedef enum {
  CUCHECK_CAUSE,   // what was measured to be wrong
  CUCHECK_SUSPECT, // a guess, with its evidence
  CUCHECK_NOTE,    // another fact that bears on it
  CUCHECK_STATE,   // whether CUDA can still be used
  CUCHECK_NEXT     // what to change or run
} cucheck_kind;

typedef enum {
  CUCHECK_UNKNOWN,
  CUCHECK_USABLE,
  CUCHECK_UNAVAILABLE, // CUDA cannot start in this process
  CUCHECK_LOST         // after a fault, until the process is restarted
} cucheck_state;

typedef struct cucheck_finding {
  cucheck_kind kind;
  const char *id; // stable, whereas the text may be reworded
  char text[512];
} cucheck_finding;

// Text that does not fit is cut, and shows "..." there.
typedef struct cucheck_report {
  char file[512];
  int line;
  char expression[384];
  int library; // a cucheck_library
  int code;    // its status, or 0 for a guard in host code
  const char *name;
  const char *message;
  int stops; // 0 if the program goes on after the report
  cucheck_state state;
  int device; // -1 if unknown
  int rank;   // under MPI, Slurm or torchrun; otherwise -1
  int process;
  char host[65];
  int finding_count;
  int findings_omitted;
  cucheck_finding findings[24];
} cucheck_report;
