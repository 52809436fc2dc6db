// Source files: which are the user's own, and what their lines say.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// Whether a file belongs to the toolkit, the compiler, the system, a Python package or cucheck.
bool is_system_file(const char *path);

// Whether a function belongs to Thrust, CUB, the C++ library or the like, wherever their headers
// are kept. `name` is demangled, with its namespaces and without a return type.
bool is_system_function(const char *name);

// The text of a line, trimmed. It is empty if the line cannot be read.
void read_source_line(const char *file, int line, char *text, size_t size);
