// Templates for blocks as methods on i386: (self, _cmd, ...) becomes (block, self, ...).
#include "../x86/common.inc"

.macro BLOCK_TRAMPOLINE name, first
TRAMPOLINE \name
  endbr32
  mov \first(%esp), %eax
  mov %eax, \first + 4(%esp)
  mov 0, %eax
9:
  mov %eax, \first(%esp)
  jmp *BATON_BLOCK_INVOKE(%eax)
END_TRAMPOLINE \name
.endm

BLOCK_TRAMPOLINE SYMBOL(baton_trampoline), 4
BLOCK_TRAMPOLINE SYMBOL(baton_trampoline_stret), 8
