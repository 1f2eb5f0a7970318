// Shows the hand-off its caller's registers, for RISC-V. runtime/abi/messengers.h has the contract.
#include "common.inc"

#define FRAME_SIZE 272  // 32 registers and the frame record.

.macro WITH_REGISTERS name, function
INTERNAL \name
FUNCTION \name, 2
  mv t1, s0
  PUSH_FRAME FRAME_SIZE
  sd t1, 8 * 8(sp)
  .irp number, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
    sd x\number, 8 * \number(sp)
  .endr
  mv a1, ra
  mv a2, sp
  call \function
  POP_FRAME FRAME_SIZE
  ret
END \name
.endm

WITH_REGISTERS baton_claim_with_registers, baton_finish_claim
WITH_REGISTERS baton_unsafe_claim_with_registers, baton_finish_unsafe_claim
WITH_REGISTERS baton_return_with_registers, baton_finish_return
