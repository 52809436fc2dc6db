// What is known of a misuse of cuBLAS or cuFFT.
#pragma once
#include "tool/protocol/memory.h"

enum { MOST_LIBRARY_ARGUMENTS = 23, MOST_CALL_OPERANDS = 8, MOST_FFT_RANK = 3 };

// What is known of the alpha or beta of a cuBLAS call. One in device memory is not read.
typedef enum { NONZERO_FACTOR, ZERO_FACTOR, UNKNOWN_FACTOR } factor_value;

typedef struct {
  bool on_device;
  factor_value alpha, beta;
} blas_scalars;

// The input or the output of a cuFFT plan.
typedef struct {
  int type;      // A cudaDataType.
  bool embedded; // Its inembed or onembed was not NULL.
  long long embed[MOST_FFT_RANK], stride, distance;
} fft_side;

// An EMPTY_HANDLE is a cuFFT handle that has no plan yet.
typedef enum { UNKNOWN_HANDLE, EMPTY_HANDLE, LIVE_HANDLE, DESTROYED_HANDLE } handle_state;

// A cuBLAS handle, or that of a cuFFT plan.
typedef struct {
  handle_state state;
  int device; // The one that was current when it was made, or -1.
} handle_facts;

typedef struct {
  int type; // A cufftType, or 0 if the plan was given the types of its data instead.
  int rank;
  long long size[MOST_FFT_RANK], batch;
  fft_side input, output;
  bool layout_hidden; // Callbacks, or several GPUs, decide where the data is.
  bool own_work_area; // The program turned automatic allocation off.
  size_t work_size;
  uintptr_t work_area; // It is 0 until the program sets one.
} fft_plan;

typedef enum { OPERAND_FINE, PAST_THE_END, OUT_OF_REACH, NOT_ON_HOST, NOT_ALIGNED } operand_problem;

// The facts of a LIBRARY_FINDING. The command applies the library's rules to them again.
typedef struct {
  char function[48];
  uint64_t arguments[MOST_LIBRARY_ARGUMENTS]; // The integers and pointers.
  blas_scalars scalars;
  handle_facts handle;
  fft_plan plan;
  stack_index created_at, destroyed_at;         // They are the handle's.
  operand_problem problems[MOST_CALL_OPERANDS]; // In the order that the rules list the operands.
  memory_facts memory[MOST_CALL_OPERANDS];
} library_finding;
