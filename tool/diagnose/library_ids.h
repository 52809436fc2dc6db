// The ids of the findings about cuBLAS, cuFFT, textures and captures.
#pragma once
#include "src/model/finding_ids.h"

// clang-format off
#define LIBRARY_FINDINGS(X) \
  X(refused_parameter, "A parameter breaks one of the library's rules.") \
  X(legacy_status, "Legacy cuBLAS returns no status, and the refused call did nothing.") \
  X(column_major, "The leading dimension would suit row-major data, which cuBLAS does not use.") \
  X(operand_span, "How much memory an operand needs, and the arguments that make it so.") \
  X(operand_allocation, "How much the operand's allocation holds, and where it was made.") \
  X(fitting_value, "A value of one argument with which the operand would fit.") \
  X(wrong_element, "The size of the allocation was given in elements instead of bytes.") \
  X(misaligned_operand, "An operand is not aligned as the library needs.") \
  X(operand_on_device, "The host is to use an operand that is in device memory.") \
  X(pointer_mode, "A scalar is on the wrong side for the handle's pointer mode.") \
  X(pointer_array, "A batch's array of pointers must itself be in device memory.") \
  X(operands_overlap, "An output shares memory with another operand.") \
  X(separate_output, "Give the output memory of its own.") \
  X(plan, "What a cuFFT plan is for, and where it was made.") \
  X(wrong_exec, "The exec call is for another type of transform than its plan.") \
  X(matching_exec, "The exec call that suits the plan.") \
  X(no_plan, "A cuFFT handle is unknown or destroyed, has no plan yet, or has one already.") \
  X(handle_device, "The handle or the plan was made on another device.") \
  X(destroyed_handle, "The cuBLAS handle has been destroyed.") \
  X(unsupported_types, "cuBLAS does not support that combination of types.") \
  X(no_work_area, "The plan needs a work area, and has none.") \
  X(set_work_area, "Give the plan a work area.") \
  X(pad_real_data, "An in-place real transform needs each row padded.") \
  X(length_of_one_signal, "A batched plan takes the length of one signal.") \
  X(static_library, "The arguments of a statically linked cuBLAS or cuFFT were not checked.") \
  X(uncleared_error, "The program's own check may have found an error that it had tolerated.") \
  X(texture_pitch, "A texture's pitch is not a multiple of the device's alignment.") \
  X(texture_address, "A texture's memory is not aligned as the device needs.") \
  X(texture_size, "A texture is larger than the device allows.") \
  X(align_texture, "How to get memory that suits a texture.") \
  X(breaks_capture, "The call is not allowed while a stream is being captured.") \
  X(capture, "Where a capture began, on which thread and in which mode.") \
  X(keep_capture, "How to make the call without breaking the capture.")
// clang-format on

enum { LIBRARY_FINDINGS(CUCHECK__ID_ROW) };
