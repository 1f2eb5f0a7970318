// Templates for blocks as methods on s390x: (self, _cmd, ...) becomes (block, self, ...).
#include "abi/offsets.h"
#include "../assembly.inc"

.macro BLOCK_TRAMPOLINE name, first, second
TRAMPOLINE \name
  lgr \second, \first
  lgrl \first, 8f
  lg \first, 0(\first)
  lg %r1, BATON_BLOCK_INVOKE(\first)
  br %r1
8:
  .quad 0
9:
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE baton_trampoline, %r2, %r3
BLOCK_TRAMPOLINE baton_trampoline_stret, %r3, %r4
