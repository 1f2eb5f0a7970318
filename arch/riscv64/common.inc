// What all the assembly for RISC-V shares.
#include "abi/offsets.h"
#include "../assembly.inc"

// The templates' offsets must be known before linking.
  .option norelax

.macro FUNCTION name, alignment=6
  .p2align \alignment
BEGIN \name
.endm

// Makes room on the stack, with the frame record at the top of it.
.macro PUSH_FRAME size
  addi sp, sp, -\size
  .cfi_def_cfa_offset \size
  sd ra, \size - 8(sp)
  sd s0, \size - 16(sp)
  .cfi_offset ra, -8
  .cfi_offset s0, -16
  addi s0, sp, \size
.endm

// Runs `before_pop` once the record is no longer needed.
.macro POP_FRAME size, before_pop:vararg
  ld ra, \size - 8(sp)
  ld s0, \size - 16(sp)
  .cfi_restore ra
  .cfi_restore s0
  \before_pop
  addi sp, sp, \size
  .cfi_def_cfa_offset 0
.endm
