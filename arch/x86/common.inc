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

#include "vector_state.h"

// Eight vectors at full width, and then how they were saved. The control and status registers are
// not arguments: what +initialize does to them must last.
#define SAVED_FORM 512
#define VECTOR_AREA_SIZE (SAVED_FORM + 64)
#define AS_SSE 0
#define AS_XMM 1  // Their upper parts were zero.
#define AS_YMM 2
#define AS_ZMM 3

.macro STORE_VECTORS move, kind, size, area
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    \move %\kind\()\number, \number * \size(\area)
  .endr
.endm

.macro LOAD_VECTORS move, kind, size, area
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    \move \number * \size(\area), %\kind\()\number
  .endr
.endm

// Puts the vector arguments in a new area at the top of the stack. Uses eax, ecx and edx.
// Wide registers are touched only if they hold something, because that slows later SSE code.
.macro PUSH_VECTORS stack, support
  sub $VECTOR_AREA_SIZE, \stack
  and $-64, \stack
  cmpb $BATON_VECTORS_AVX, \support
  je 2f
  ja 1f
  STORE_VECTORS movaps, xmm, 32, \stack
  mov $AS_SSE, %al
  jmp 5f
1:
  cmpb $BATON_VECTORS_AVX512, \support
  ja 3f
  mov $1, %ecx
  xgetbv  // Which parts of the registers are in use.
  test $0x40, %al
  jnz 3f
2:
  STORE_VECTORS vmovaps, ymm, 32, \stack
  .irp number, 1, 2, 3, 4, 5, 6, 7
    vorps %ymm\number, %ymm0, %ymm0
  .endr
  vextractf128 $1, %ymm0, %xmm0
  vptest %xmm0, %xmm0
  setnz %al
  add $AS_XMM, %al
  jmp 4f
3:
  STORE_VECTORS vmovaps, zmm, 64, \stack
  mov $AS_ZMM, %al
4:
  vzeroupper
5:
  mov %al, SAVED_FORM(\stack)
.endm

.macro RESTORE_VECTORS stack
  cmpb $AS_XMM, SAVED_FORM(\stack)
  je 3f
  jb 2f
  cmpb $AS_YMM, SAVED_FORM(\stack)
  je 1f
  LOAD_VECTORS vmovaps, zmm, 64, \stack
  jmp 4f
1:
  LOAD_VECTORS vmovaps, ymm, 32, \stack
  jmp 4f
2:
  LOAD_VECTORS movaps, xmm, 32, \stack
  jmp 4f
3:
  LOAD_VECTORS vmovaps, xmm, 32, \stack
4:
.endm
