// Shows the hand-off its caller's registers, for x86-64. runtime/abi/messengers.h has the contract.
#include "../x86/common.inc"
#include "arguments.inc"

#define HOME_SIZE 32  // Win64 lets a callee use this much of its caller's frame.
#define FRAME_SIZE (HOME_SIZE + 16 * 8 + 8)
#define SAVED(number) (HOME_SIZE + 8 * (number))(%rsp)

.macro WITH_REGISTERS name, function
INTERNAL \name
FUNCTION \name, 4
  SEH(.seh_proc \name)
  sub $FRAME_SIZE, %rsp
  CFI(.cfi_def_cfa_offset FRAME_SIZE + 8)
  SEH(.seh_stackalloc FRAME_SIZE)
  SEH(.seh_endprologue)
  lea FRAME_SIZE + 8(%rsp), %rax
  .set number, 3
  .irp register, rbx, rax, rbp, rsi, rdi
    mov %\register, SAVED(number)
    .set number, number + 1
  .endr
  .irp high, 12, 13, 14, 15
    mov %r\high, SAVED(\high)
  .endr
  mov FRAME_SIZE(%rsp), ARG1
  lea SAVED(0), ARG2
  call \function
  nop  // Or Windows would take an exception from the call for one in the epilogue.
  add $FRAME_SIZE, %rsp
  CFI(.cfi_def_cfa_offset 8)
  ret
  SEH(.seh_endproc)
END \name
.endm

WITH_REGISTERS baton_claim_with_registers, baton_finish_claim
WITH_REGISTERS baton_unsafe_claim_with_registers, baton_finish_unsafe_claim
WITH_REGISTERS baton_return_with_registers, baton_finish_return
