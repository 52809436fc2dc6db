#pragma once
#include <stddef.h>
#include <stdint.h>

// Replaces `file`, which addr2line gave for that offset, where addr2line is known to be wrong.
void correct_file(const char *module, uint64_t offset, char *file, size_t size);
