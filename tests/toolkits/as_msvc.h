// Makes clang compile the header's branches for MSVC. This finds mistakes in them, but says nothing of MSVC itself.
#include <cuda_runtime.h>
#include <errno.h>
#include <intrin.h>
#include <process.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#pragma push_macro("__GNUC__")
#undef __GNUC__
#undef __clang__
#include "cucheck.h"
#pragma pop_macro("__GNUC__")
