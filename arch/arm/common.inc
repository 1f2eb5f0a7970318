// What all the assembly for ARM shares. It is ARM code, as the linkers' stubs are, and leaves only
// by instructions that switch to Thumb where an address asks for that.
#include "abi/offsets.h"
#include "../assembly.inc"

  .syntax unified
  .arm

.macro FUNCTION name, alignment=6
  .p2align \alignment
BEGIN \name
.endm
