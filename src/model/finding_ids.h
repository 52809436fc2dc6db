// The id of every finding that the header gives. docs/findings.md is made from this table.
#pragma once

// clang-format off
// X(id, meaning)
#define CUCHECK__FINDINGS(X) \
  X(earlier_kernel, "An earlier kernel faulted, and this check only noticed it.") \
  X(this_work, "The fault is in the work between a check's two waits.") \
  X(earlier_or_own_kernel, "The fault is in an earlier kernel, or in one that the call ran.") \
  X(hidden_fault, "A fault lies behind the status that the call returned.") \
  X(explained_earlier, "An earlier report has the suspects for this fault.") \
  X(see_message, "An assert or a guard printed its own message.") \
  X(suspicious_launch, "A launch that may have been running has an argument that looks wrong.") \
  X(launch, "A launch, with its shape.") \
  X(more_launches, "How many other launches may have been running.") \
  X(last_clean, "The last checked wait that found the device clean.") \
  X(line, "Rerun the program under the command.") \
  X(left_over, "An earlier call or launch left this error behind.") \
  X(refused_launch, "The launch that CUDA refused.") \
  X(driver_call, "The last call that CUDA refused this thread.") \
  X(driver_reason, "The reason in the driver's log.") \
  X(driver_shared, "The driver's log blames the size of dynamic shared memory.") \
  X(use_launch, "Launch with CUCHECK_LAUNCH, where plain launches are not watched.") \
  X(foreign_status, "The number may be another library's status, kept in a cudaError_t.") \
  X(zero_side, "A side of the grid or block is 0.") \
  X(round_up, "Round the number of blocks up.") \
  X(negative_side, "A side is negative.") \
  X(widen_count, "Compute the count in a wider type.") \
  X(side_too_large, "A side is over the device's limit.") \
  X(wrapped_side, "A side has wrapped in a dim3, or would.") \
  X(shrink_side, "Keep that side within its limit.") \
  X(swapped, "The grid and the block would be legal the other way round.") \
  X(cluster, "The grid is not a multiple of the kernel's cluster.") \
  X(too_many_threads, "The block has more threads than the device allows.") \
  X(too_many_registers, "The block needs more registers than the device has.") \
  X(launch_bounds, "The block has more threads than the kernel's launch bounds allow.") \
  X(shrink_block, "Use fewer threads a block.") \
  X(too_much_shared, "Dynamic shared memory is over the kernel's limit.") \
  X(negative_shared, "The size of dynamic shared memory is negative.") \
  X(opt_in, "Raise the kernel's limit with cudaFuncSetAttribute.") \
  X(shrink_shared, "Ask for less shared memory, since the limit cannot go that high.") \
  X(unreachable_pointer, "The device cannot reach a pointer.") \
  X(overrun, "A range runs past the end of its allocation.") \
  X(unmapped_range, "The end of a range is not mapped.") \
  X(copy_to_device, "Copy host memory to the device first.") \
  X(enable_peer_access, "Allocate on this device, or enable peer access.") \
  X(not_a_symbol, "A copy was given a string or an address in place of a device variable.") \
  X(pass_symbol, "Pass the variable itself.") \
  X(symbol_overrun, "A copy runs past the end of a device variable.") \
  X(narrow_pitch, "A pitch is less than the width of a row.") \
  X(pitch_in_bytes, "Give pitches and widths in bytes.") \
  X(memory, "How much of the device's memory is free.") \
  X(host_memory, "The request was for pinned host memory.") \
  X(no_room_for_context, "The device is too full for CUDA to start on it.") \
  X(no_driver, "No driver is installed.") \
  X(install_driver, "Install the driver, or pass the GPU into the container.") \
  X(old_driver, "The driver is older than the program's toolkit.") \
  X(update_driver, "Update the driver, or use an older toolkit.") \
  X(stub_driver, "Take the toolkit's stub library off the library path.") \
  X(no_device, "The driver finds no GPU.") \
  X(hidden_devices, "CUDA_VISIBLE_DEVICES may be hiding the GPUs.") \
  X(show_devices, "Unset or correct CUDA_VISIBLE_DEVICES.") \
  X(device_count, "How many devices the process sees.") \
  X(fork, "The process was forked after CUDA had started.") \
  X(fork_first, "Fork before the first CUDA call.") \
  X(hidden_status, "CUDA's own reason for not starting, behind a library's status.") \
  X(after_unload, "The call came after the runtime had shut down.") \
  X(finish_before_exit, "Do that work before main returns.") \
  X(no_init, "cuInit had not been called.") \
  X(no_context, "The thread had no CUDA context.") \
  X(cublas_handle, "cuBLAS was probably not started.") \
  X(architecture, "The program holds no code for this GPU.") \
  X(new_ptx, "The program's PTX is newer than the driver can compile.") \
  X(rebuild, "Compile for this GPU.") \
  X(broke_capture, "The check's own wait broke a graph capture.") \
  X(sync_stream, "Wait for one stream while capturing.") \
  X(index, "An index guard failed in host code.") \
  X(bad_setting, "A value in the environment was not understood.") \
  X(usable, "CUDA can still be used.") \
  X(unavailable, "CUDA cannot start in this process.") \
  X(lost, "CUDA is lost to this process.")
// clang-format on

// CUCHECK__ID(name) is the id as a string. It compiles only if a table declares that name.
#define CUCHECK__ID(name) ((void)cucheck__id_##name, #name)
#define CUCHECK__ID_ROW(name, meaning) cucheck__id_##name,
enum { CUCHECK__FINDINGS(CUCHECK__ID_ROW) };
