// Shows the hand-off its caller's registers, for ARM. runtime/abi/messengers.h has the contract.
#include "common.inc"

#define REGISTERS_SIZE (13 * 4)

.macro WITH_REGISTERS name, function
INTERNAL \name
FUNCTION \name, 2
  push {r0-r12, lr}
  .save {lr}
  .pad #REGISTERS_SIZE
  .cfi_def_cfa_offset REGISTERS_SIZE + 4
  .cfi_offset lr, -4
  mov r1, lr
  mov r2, sp
  bl \function
  add sp, sp, #REGISTERS_SIZE
  .cfi_def_cfa_offset 4
  pop {pc}
END \name
.endm

WITH_REGISTERS baton_claim_with_registers, baton_finish_claim
WITH_REGISTERS baton_unsafe_claim_with_registers, baton_finish_unsafe_claim
WITH_REGISTERS baton_return_with_registers, baton_finish_return
