// Templates for blocks as methods on ARM: (self, _cmd, ...) becomes (block, self, ...).
#include "common.inc"

.macro BLOCK_TRAMPOLINE name, first, second
TRAMPOLINE \name
  ldr ip, 8f
  mov \second, \first
  ldr \first, [ip]
  ldr pc, [\first, #BATON_BLOCK_INVOKE]
8:
  .long 0
9:
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE baton_trampoline, r0, r1
BLOCK_TRAMPOLINE baton_trampoline_stret, r1, r2
