// Templates for blocks as methods on 64-bit POWER (ELFv2): (self, _cmd, ...) becomes
// (block, self, ...). A call through a pointer leaves the callee's address in r12. Each load takes
// its address from that or from the last, which orders it after the load of the IMP.
#include "abi/offsets.h"
#include "../assembly.inc"

#define HOLDER_ADDRESS 24

  .abiversion 2

.macro BLOCK_TRAMPOLINE name, first, second
TRAMPOLINE \name
  ld %r12, HOLDER_ADDRESS(%r12)
  mr \second, \first
  ld \first, 0(%r12)
  ld %r12, BATON_BLOCK_INVOKE(\first)
  mtctr %r12
  bctr
  .org \name + HOLDER_ADDRESS
  .quad 0
9:
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE baton_trampoline, %r3, %r4
BLOCK_TRAMPOLINE baton_trampoline_stret, %r4, %r5
