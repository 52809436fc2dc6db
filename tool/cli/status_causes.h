// What `cucheck explain` knows beyond the header's table of statuses.
#pragma once

// Returns NULL if there is nothing to add to the status's own sentence.
const char *usual_causes(int library, int code);

// Today's number for a status of the runtime from before CUDA 10.1, or 0 if it has not changed.
int renumbered(long old);
