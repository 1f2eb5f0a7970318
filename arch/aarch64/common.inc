// What all the assembly for AArch64 shares.
#include "abi/offsets.h"
#include "../assembly.inc"

  // One object without this note would turn BTI, PAC and GCS off for the whole library.
  .section .note.gnu.property, "a"
  .p2align 3
  .long 4, 16, 5  // The sizes of the name and of the property; NT_GNU_PROPERTY_TYPE_0.
  .asciz "GNU"
  .long 0xc0000000, 4, 7, 0  // GNU_PROPERTY_AARCH64_FEATURE_1_AND, its size, all three, padding.
  .text

// A function that may be called through a pointer.
.macro FUNCTION name, alignment=6
  .p2align \alignment
BEGIN \name
  bti c
.endm

// Makes room on the stack, with the frame record at the bottom of it. x29 is left as it was.
.macro PUSH_FRAME size
  paciasp
  .cfi_negate_ra_state
  stp x29, x30, [sp, -\size]!
  .cfi_def_cfa_offset \size
  .cfi_offset x29, -\size
  .cfi_offset x30, -\size + 8
.endm

.macro POP_FRAME size
  ldp x29, x30, [sp], \size
  .cfi_def_cfa_offset 0
  .cfi_restore x29
  .cfi_restore x30
  autiasp
  .cfi_negate_ra_state
.endm
