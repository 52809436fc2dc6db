// Hands guarded memory to other processes of the same user. The driver shares a mapping only
// through a file descriptor, so a thread of the exporting process gives those out on a local
// socket.
#pragma once
#include <cuda.h>
#include <stdbool.h>
#include <stdint.h>

// Returns the name of this process's server, or 0 if it cannot be started.
uint64_t start_sharing(void);
bool is_own_server(uint64_t server);

// `base` is the allocation's address in the server's process.
CUresult fetch_shared_memory(uint64_t server, uint64_t base, CUmemGenericAllocationHandle *memory);
