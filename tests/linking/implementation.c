// The one file that holds the reporting code when the others have CUCHECK_EXTERN.
#define CUCHECK_IMPLEMENTATION
#include "cucheck.h"
