// What is known of a misuse of one of NVIDIA's libraries.
#pragma once

// The facts of a LIBRARY_FINDING.
typedef struct {
  char function[48];
} library_finding;
