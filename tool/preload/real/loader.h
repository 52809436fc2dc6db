// Finds the real driver, which the dynamic loader has brought in as the stand-in's dependency.
#pragma once

void *find_in_loaded_driver(const char *name); // Returns NULL if it has no such function.
