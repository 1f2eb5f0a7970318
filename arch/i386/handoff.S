// Shows the hand-off its caller's registers, for i386. runtime/abi/messengers.h has the contract.
#include "../x86/common.inc"

#define CALL_AREA 12
#define FRAME_SIZE (CALL_AREA + 8 * 4)  // With the return address, a multiple of 16.
#define SAVED(number) (CALL_AREA + 4 * (number))(%esp)

.macro WITH_REGISTERS name, function
INTERNAL \name
FUNCTION \name, 4
  sub $FRAME_SIZE, %esp
  CFI(.cfi_def_cfa_offset FRAME_SIZE + 4)
  lea FRAME_SIZE + 4(%esp), %eax
  .set number, 3
  .irp register, ebx, eax, ebp, esi, edi
    mov %\register, SAVED(number)
    .set number, number + 1
  .endr
  mov (%eax), %ecx
  mov %ecx, (%esp)
  mov FRAME_SIZE(%esp), %ecx
  mov %ecx, 4(%esp)
  lea SAVED(0), %ecx
  mov %ecx, 8(%esp)
  call \function
  add $FRAME_SIZE, %esp
  CFI(.cfi_def_cfa_offset 4)
  ret
END \name
.endm

WITH_REGISTERS SYMBOL(baton_claim_with_registers), SYMBOL(baton_finish_claim)
WITH_REGISTERS SYMBOL(baton_unsafe_claim_with_registers), SYMBOL(baton_finish_unsafe_claim)
WITH_REGISTERS SYMBOL(baton_return_with_registers), SYMBOL(baton_finish_return)
