// Tells a cuFFT or cuBLAS that is linked statically from the program around it.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether `offset` lies in a public function of such a library, whose name is then given. Each
// module's symbols are read once. Callers must not run at the same time.
bool find_static_library_call(const char *module_path, uint64_t offset, char *name, size_t size);
