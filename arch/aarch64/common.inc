// What all the assembly for AArch64 shares.
#include "abi/offsets.h"
#include "../assembly.inc"

  // One object without this note would turn BTI and PAC off for the whole library.
  .section .note.gnu.property, "a"
  .p2align 3
  .long 4, 16, 5  // The sizes of the name and of the property; NT_GNU_PROPERTY_TYPE_0.
  .asciz "GNU"
  .long 0xc0000000, 4, 3, 0  // GNU_PROPERTY_AARCH64_FEATURE_1_AND, its size, BTI | PAC, padding.
  .text

// A function that may be called through a pointer.
.macro FUNCTION name, alignment=6
  .p2align \alignment
BEGIN \name
  bti c
.endm
