// Shows the hand-off its caller's registers, for AArch64. runtime/abi/messengers.h has the contract.
#include "common.inc"

#define FRAME_SIZE 272  // The frame record and 32 registers.
#define SAVED(number) [sp, 16 + 8 * (number)]

.macro WITH_REGISTERS name, function
INTERNAL \name
FUNCTION \name, 4
  mov x1, x30
  mov x9, sp
  PUSH_FRAME FRAME_SIZE
  stp x19, x20, SAVED(19)
  stp x21, x22, SAVED(21)
  stp x23, x24, SAVED(23)
  stp x25, x26, SAVED(25)
  stp x27, x28, SAVED(27)
  str x29, SAVED(29)
  str x9, SAVED(31)
  mov x29, sp
  add x2, sp, 16
  bl \function
  POP_FRAME FRAME_SIZE
  ret
END \name
.endm

WITH_REGISTERS baton_claim_with_registers, baton_finish_claim
WITH_REGISTERS baton_unsafe_claim_with_registers, baton_finish_unsafe_claim
WITH_REGISTERS baton_return_with_registers, baton_finish_return
