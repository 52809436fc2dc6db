// Headers that must be included outside the namespace.
#pragma once
#include <stdarg.h>

#if defined(__cplusplus) && defined(__GNUC__)
extern "C++" {
#include <cxxabi.h>
}
#endif

#ifdef _NVHPC_CUDA
#include <nv/target>
#endif
