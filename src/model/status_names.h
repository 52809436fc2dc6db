// The bodies of cucheck_cuda_name, cucheck_cuda_text and their kin.
#pragma once
#include "src/model/libraries.h"
#include "src/public/statuses.h"

#define CUCHECK__NAME_AND_TEXT(ID, key, ...) \
  CUCHECK__LOCAL const char *cucheck_##key##_name(int status) { \
    return cucheck__status_name(CUCHECK_##ID, status); \
  } \
  CUCHECK__LOCAL const char *cucheck_##key##_text(int status) { \
    return cucheck__status_text(CUCHECK_##ID, status); \
  }
CUCHECK__LIBRARIES(CUCHECK__NAME_AND_TEXT)
