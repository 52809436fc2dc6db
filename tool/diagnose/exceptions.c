#include "tool/diagnose/exceptions.h"
#include "src/model/status.h"

#define ROW(number, status, id, words) \
  { number, CUCHECK__CODE(status), #id, words }

// Numbers 1 to 3, 11, 13, 15 and 16 are from old GPUs, whose headers name them.
static const gpu_exception exceptions[] = {
    ROW(TRAP, cudaErrorLaunchFailure, trap, "met a trap, from __trap() or a guard"),
    ROW(1, cudaErrorIllegalAddress, illegal_address, "met an illegal address"),
    ROW(2, cudaErrorHardwareStackError, stack_overflow, "met a stack overflow"),
    ROW(3, cudaErrorHardwareStackError, stack_overflow, "met a stack overflow"),
    ROW(4, cudaErrorIllegalInstruction, illegal_instruction, "met an illegal instruction"),
    ROW(OUT_OF_RANGE, cudaErrorIllegalAddress, out_of_range, "met an address out of range"),
    ROW(MISALIGNED, cudaErrorMisalignedAddress, misaligned, "met a misaligned address"),
    ROW(7, cudaErrorInvalidAddressSpace, address_space, "met an address in the wrong memory space"),
    ROW(8, cudaErrorInvalidPc, invalid_jump, "met a jump to an invalid address"),
    ROW(9, cudaErrorHardwareStackError, stack_overflow, "met a stack overflow"),
    ROW(10, cudaErrorIllegalAddress, illegal_address, "met an illegal address"),
    ROW(11, cudaErrorMisalignedAddress, misaligned, "met a misaligned address"),
    ROW(FAILED_ASSERT, cudaErrorAssert, assert, "met a failed assert"),
    ROW(13, cudaErrorLaunchFailure, exception, "met an error in a call such as malloc or free"),
    ROW(14, cudaErrorIllegalAddress, illegal_address, "met an illegal address"),
    ROW(15, cudaErrorInvalidAddressSpace, address_space, "used an atomic where memory allows none"),
    ROW(16, cudaErrorIllegalAddress, illegal_address, "met an illegal address in managed memory"),
    ROW(17, cudaErrorIllegalAddress, out_of_range, "met an address out of range in its cluster"),
    ROW(18, cudaErrorLaunchFailure, absent_block,
        "used a block of its cluster that is not running"),
    ROW(19, cudaErrorHardwareStackError, stack_canary, "found its stack canary overwritten"),
    ROW(20, cudaErrorLaunchFailure, exception, "used tensor memory that it may not"),
    ROW(21, cudaErrorTensorMemoryLeak, exception, "ended without freeing its tensor memory"),
    ROW(22, cudaErrorCallRequiresNewerDriver, exception, "made a call that needs a newer driver"),
    ROW(23, cudaErrorInvalidPc, invalid_jump, "met a jump to a misaligned address"),
    ROW(24, cudaErrorInvalidPc, invalid_jump, "ran past the end of the address space"),
    ROW(25, cudaErrorIllegalInstruction, illegal_instruction, "used a misaligned register"),
    ROW(26, cudaErrorIllegalInstruction, illegal_instruction,
        "met an instruction that is not valid"),
    ROW(27, cudaErrorIllegalInstruction, illegal_instruction,
        "gave an instruction an illegal operand"),
    ROW(28, cudaErrorIllegalInstruction, illegal_instruction,
        "used a register that it does not have"),
    ROW(29, cudaErrorIllegalAddress, out_of_range, "met an address out of range"),
    ROW(30, cudaErrorIllegalAddress, illegal_address, "met an illegal address"),
    ROW(31, cudaErrorLaunchFailure, exception,
        "arrived at a barrier that was locked or already full"),
    ROW(32, cudaErrorECCUncorrectable, exception,
        "met an uncorrectable error in its cluster's memory"),
    ROW(33, cudaErrorHardwareStackError, stack_overflow, "met a stack overflow"),
    ROW(34, cudaErrorLaunchFailure, absent_block,
        "used a block of its cluster that is not running"),
    ROW(USER_STACK_OVERFLOW, cudaErrorHardwareStackError, stack_overflow, "met a stack overflow"),
};

const gpu_exception *find_exception(unsigned number) {
  for (int i = 0; i < CUCHECK__COUNT(exceptions); i++)
    if (exceptions[i].number == number) return &exceptions[i];
  return NULL;
}
