// What a check waits for, and when it saw a status.
#pragma once
#include "src/base/compiler.h"

typedef enum { CUCHECK__NO_WAIT, CUCHECK__STREAM, CUCHECK__DEVICE } cucheck__scope;

typedef enum {
  CUCHECK__IN_CALL,     // the expression returned it
  CUCHECK__IN_LAUNCH,   // the expression returned nothing, and left it as the last error
  CUCHECK__LEFT_OVER,   // it was the last error before the expression ran
  CUCHECK__LAST_ERROR,  // the expression asked for the last error
  CUCHECK__STORED,      // the expression was a variable
  CUCHECK__WAIT_BEFORE, // it came from the wait before the expression, or from a checkpoint
  CUCHECK__WAIT_AFTER,
  CUCHECK__OWN_CHECK // cucheck itself was judging a shape or a pointer
} cucheck__moment;

// Whether the status came from a call of cucheck's own, and not from one of the program's.
CUCHECK__INLINE int cucheck__is_from_cucheck(cucheck__moment moment) {
  return moment == CUCHECK__WAIT_BEFORE || moment == CUCHECK__WAIT_AFTER ||
         moment == CUCHECK__OWN_CHECK;
}
