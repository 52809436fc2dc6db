// Finds the real driver. The stand-in does not depend on one, so it is whichever the program loads.
#pragma once
#include <stdbool.h>

typedef void *symbol_lookup(void *library, const char *name);
symbol_lookup *real_dlsym(void);

void *find_in_loaded_driver(const char *name); // Returns NULL if it has no such function.

// The program's dlsym has found `function` by that name. Returns the stand-in's replacement, or
// `function` itself if there is none or it is not the driver's.
void *replace_driver_function(const char *name, void *function);
