// What `cucheck explain` knows beyond the header's tables.
#pragma once

const char *usual_causes(int library, int code); // NULL if none are recorded

// Today's number for a runtime status of before CUDA 10.1; 0 if it did not change.
int renumbered(long old);
