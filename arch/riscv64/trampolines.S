// Templates for blocks as methods on RISC-V: (self, _cmd, ...) becomes (block, self, ...).
#include "common.inc"

#define HOLDER_ADDRESS 24  // From the start, where the auipc is.

.macro BLOCK_TRAMPOLINE name, first, second
TRAMPOLINE \name
  auipc t1, 0
  ld t1, HOLDER_ADDRESS(t1)
  mv \second, \first
  ld \first, 0(t1)
  ld t1, BATON_BLOCK_INVOKE(\first)
  jr t1
  .org \name + HOLDER_ADDRESS
  .quad 0
9:
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE baton_trampoline, a0, a1
BLOCK_TRAMPOLINE baton_trampoline_stret, a1, a2
