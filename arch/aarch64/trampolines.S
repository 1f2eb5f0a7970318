// The template for blocks as methods on AArch64: (self, _cmd, ...) becomes (block, self, ...).
#include "common.inc"

// The hidden pointer is in x8, so one template serves both kinds of method.
ALIAS INTERNAL, baton_trampoline_stret, baton_trampoline

TRAMPOLINE baton_trampoline
  bti c
  mov x1, x0
  ldr x0, 8f
  ldr x0, [x0]
  ldr x17, [x0, BATON_BLOCK_INVOKE]
  br x17
8:
  .quad 0
9:
END_TRAMPOLINE baton_trampoline
