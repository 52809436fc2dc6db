#include "tool/preload/real/call.h"

THREAD_OWN const driver_call *current_call;
THREAD_OWN char logged_reason[200];

CUresult forward(const driver_call *call) {
  CUresult (*real)(ANY_PARAMETERS) = find_real(&call->hook->real, call->hook->name);
  const uintptr_t *word = call->argument;
  *logged_reason = 0;
  return real(word[0], word[1], word[2], word[3], word[4], word[5], word[6], word[7], word[8],
              word[9], word[10], word[11]);
}

CUstream stream_argument(const driver_call *call, CUstream stream) {
  if (stream) return stream;
  return call->hook->per_thread_default ? CU_STREAM_PER_THREAD : CU_STREAM_LEGACY;
}
