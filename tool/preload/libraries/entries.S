// The entry points that stand in for cuBLAS and cuFFT, made from the tables of their functions.
//
// Each is exported only as a hidden version, such as cublasSgemm_v2@libcublas.so.13. Code that was
// linked against that library asks for exactly this. A lookup by the bare name does not find it, so
// the library never seems to be present when it is not.
//
// Thousands of C functions would take too long to compile. An entry point only puts the address of
// its library_entry (see entries.h) in the fifth floating-point argument, which no routine has, and
// jumps to a handler.

#if defined(__x86_64__)
.macro enter entry, handler
  endbr64
  lea \entry(%rip), %rax
  movq %rax, %xmm4
  jmp \handler
.endm
#elif defined(__aarch64__)
.macro enter entry, handler
  hint 34 // bti c
  adrp x16, \entry
  add x16, x16, :lo12:\entry
  fmov d4, x16
  b \handler
.endm
#else
#error "The command needs x86-64 or AArch64."
#endif

.macro entry_point name, version, handler
  .data
  .balign 8
.Lentry_\name\().\version:
  .quad 0
1:
  .asciz "\version"
  .org 1b + 24
  .asciz "\name"
  .text
  .balign 4
  .globl stand_in_\name\().\version
  .type stand_in_\name\().\version, %function
  .symver stand_in_\name\().\version, \name@\version
stand_in_\name\().\version:
  enter .Lentry_\name\().\version, \handler
.endm

.macro blas_entry name, handler, suffix
  .irp version, BLAS_VERSIONS
    entry_point cublas\name\suffix, \version, \handler
  .endr
.endm

.macro blas_entries names, handler, suffix
  .irp name, \names
    blas_entry \name, \handler, \suffix
  .endr
.endm

.macro V2_API names
  blas_entries "\names", on_blas_call, _v2
  blas_entries "\names", on_blas_call, _v2_64
.endm

.macro LEGACY_API names
  blas_entries "\names", on_blas_call
.endm

.macro BOTH_APIS names
  LEGACY_API "\names"
  V2_API "\names"
.endm

.macro BOTH_APIS_WITH_VALUE names
  blas_entries "\names", on_blas_call_with_value
  V2_API "\names"
.endm

.macro EXTENSION_API names
  blas_entries "\names", on_blas_call
  blas_entries "\names", on_blas_call, _64
.endm

.macro COPY_API names
  EXTENSION_API "\names"
.endm

.macro fft_entries name
  .irp version, FFT_VERSIONS
    entry_point \name, \version, on_fft_call
  .endr
.endm

blas_entry Create, on_blas_create, _v2
blas_entry Destroy, on_blas_destroy, _v2

#define ROUTINE(names, precisions, apis, ...) apis names
#include "tool/diagnose/blas_routine_list.h"

#define FFT_FUNCTION(name, ...) fft_entries name
#include "tool/diagnose/fft_function_list.h"

.section .note.GNU-stack, "", %progbits
