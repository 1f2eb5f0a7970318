// Templates for blocks as methods on x86-64: (self, _cmd, ...) becomes (block, self, ...).
#include "../x86/common.inc"
#include "arguments.inc"

.macro BLOCK_TRAMPOLINE name, first, second
TRAMPOLINE \name
  endbr64
  mov \first, \second
  movabs $0, \first
9:
  mov (\first), \first
  jmp *BATON_BLOCK_INVOKE(\first)
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE baton_trampoline, ARG0, ARG1
BLOCK_TRAMPOLINE baton_trampoline_stret, ARG1, ARG2
