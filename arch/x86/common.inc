// What the assembly for i386 and x86-64 shares.
#include "abi/offsets.h"
#include "../assembly.inc"

#ifdef __ELF__
#include <cet.h>
#else
#define _CET_ENDBR
#endif

// A function that may be called through a pointer.
.macro FUNCTION name, alignment=6
  .p2align \alignment
BEGIN \name
  _CET_ENDBR
.endm

// XSAVE's SSE, AVX and upper-ZMM components hold all the vector arguments at full width.
#define XSAVE_COMPONENTS 0x46
#define XSAVE_HEADER 512
#define XSAVE_SIZE 1664

// Runs `wide` on the save area where the processor has XSAVE, else `narrow`. Uses eax and edx.
.macro MOVE_VECTORS wide, narrow, area, has_xsave
  mov $XSAVE_COMPONENTS, %eax
  xor %edx, %edx
  cmpb $0, \has_xsave
  je 1f
  \wide (\area)
  jmp 2f
1:
  \narrow (\area)
2:
.endm

// Puts the vector registers in a new area at the top of the stack.
.macro PUSH_VECTORS stack, has_xsave
  sub $XSAVE_SIZE, \stack
  and $-64, \stack
  // XRSTOR faults on a header with stray bits, and XSAVE writes only some of it.
  .set offset, XSAVE_HEADER
  .rept 64 / 4
    movl $0, offset(\stack)
    .set offset, offset + 4
  .endr
  MOVE_VECTORS xsave, fxsave, \stack, \has_xsave
.endm

.macro RESTORE_VECTORS stack, has_xsave
  MOVE_VECTORS xrstor, fxrstor, \stack, \has_xsave
.endm
