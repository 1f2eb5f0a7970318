// The messengers for x86-64 System V. runtime/abi/messengers.h describes the lookup.
// Only r10 and r11 are free: al counts a variadic call's vector arguments.
#include <cet.h>

#include "abi/offsets.h"

#define SMALL_OBJECT_MASK 7

// XSAVE's SSE, AVX and upper-ZMM components hold all the vector arguments at full width.
#define XSAVE_COMPONENTS 0x46
#define XSAVE_HEADER 512
#define XSAVE_SIZE 1664

.macro FUNCTION name
  .globl \name
  .type \name, @function
  .p2align 6
\name:
  .cfi_startproc
  _CET_ENDBR
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

// Looks `selector` up in the class in r10. On a hit, runs `before_jump` and enters the method.
.macro JUMP_TO_CACHED selector, miss, before_jump:vararg
  mov BATON_SELECTOR_KEY(\selector), %r11
  and BATON_CLASS_CACHE_MASK(%r10), %r11d
  mov BATON_CLASS_CACHE_ENTRIES(%r10), %r10
  add %r11, %r10
  mov BATON_SELECTOR_KEY(\selector), %r11
  cmp BATON_ENTRY_KEY(%r10), %r11
  jne 2f
1:
  \before_jump
  jmp *BATON_ENTRY_IMP(%r10)
2:
  cmpq $0, BATON_ENTRY_KEY(%r10)
  je \miss
  add $BATON_ENTRY_SIZE, %r10
  cmp BATON_ENTRY_KEY(%r10), %r11
  jne 2b
  jmp 1b
.endm

.macro MESSENGER name, receiver, receiver_byte, selector, miss, nil_method
FUNCTION \name
  test $SMALL_OBJECT_MASK, \receiver_byte
  jnz 4f
  test \receiver, \receiver
  jz \nil_method
  mov (\receiver), %r10
3:
  JUMP_TO_CACHED \selector, \miss
4:
  mov \receiver, %r11
  and $SMALL_OBJECT_MASK, %r11d
  lea baton_small_object_classes(%rip), %r10
  mov (%r10, %r11, BATON_WORD), %r10
  test %r10, %r10
  jnz 3b
  jmp \miss
END \name
.endm

.macro SUPER_MESSENGER name, super, selector, miss, nil_method
FUNCTION \name
  cmpq $0, BATON_SUPER_RECEIVER(\super)
  je \nil_method
  mov BATON_SUPER_CLASS(\super), %r10
  JUMP_TO_CACHED \selector, \miss, mov BATON_SUPER_RECEIVER(\super), \super
END \name
.endm

.macro INVOKER name, receiver, method, nil_method
FUNCTION \name
  test \receiver, \receiver
  jz \nil_method
  test \method, \method
  jz \nil_method
  mov BATON_METHOD_IMP(\method), %r11
  mov BATON_METHOD_SELECTOR(\method), \method
  jmp *%r11
END \name
.endm

// The integer arguments, saved below the frame pointer.
#define SAVED_RDI -8(%rbp)
#define SAVED_RSI -16(%rbp)
#define SAVED_RDX -24(%rbp)
#define SAVED_RCX -32(%rbp)
#define SAVED_R8 -40(%rbp)
#define SAVED_R9 -48(%rbp)
#define SAVED_RAX -56(%rbp)

// Runs `wide` on the save area where the processor has XSAVE, else `narrow`.
.macro MOVE_VECTORS wide, narrow
  mov $XSAVE_COMPONENTS, %eax
  xor %edx, %edx
  cmpb $0, baton_has_xsave(%rip)
  je 1f
  \wide (%rsp)
  jmp 2f
1:
  \narrow (%rsp)
2:
.endm

.macro BEGIN_MISS name
  .type \name, @function
\name:
  .cfi_startproc
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
  .endr
  sub $XSAVE_SIZE, %rsp
  and $-64, %rsp
  // XRSTOR faults on a header with stray bits, and XSAVE writes only some of it.
  .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
    movq $0, XSAVE_HEADER + \offset(%rsp)
  .endr
  MOVE_VECTORS xsave, fxsave
.endm

// Enters the method in rax with the saved arguments.
.macro END_MISS name
  mov %rax, %r11
  MOVE_VECTORS xrstor, fxrstor
  mov SAVED_RDI, %rdi
  mov SAVED_RSI, %rsi
  mov SAVED_RDX, %rdx
  mov SAVED_RCX, %rcx
  mov SAVED_R8, %r8
  mov SAVED_R9, %r9
  mov SAVED_RAX, %rax
  leave
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
  jmp *%r11
END \name
.endm

.macro MISS name, receiver, selector
BEGIN_MISS \name
  lea \receiver, %rdi
  mov \selector, %rsi
  call baton_resolve_send
END_MISS \name
.endm

.macro SUPER_MISS name, super, selector
BEGIN_MISS \name
  mov \super, %rax
  mov BATON_SUPER_RECEIVER(%rax), %rdi
  mov %rdi, \super
  mov BATON_SUPER_CLASS(%rax), %rsi
  mov \selector, %rdx
  call baton_resolve_super_send
END_MISS \name
.endm

  .text

MESSENGER objc_msgSend, %rdi, %dil, %rsi, baton_miss, baton_nil_method
MESSENGER objc_msgSend_fpret, %rdi, %dil, %rsi, baton_miss, baton_nil_method_fpret
MESSENGER objc_msgSend_stret, %rsi, %sil, %rdx, baton_miss_stret, baton_nil_method_stret
SUPER_MESSENGER objc_msgSendSuper, %rdi, %rsi, baton_super_miss, baton_nil_method
SUPER_MESSENGER objc_msgSendSuper_stret, %rsi, %rdx, baton_super_miss_stret, baton_nil_method_stret
INVOKER method_invoke, %rdi, %rsi, baton_nil_method
INVOKER method_invoke_stret, %rsi, %rdx, baton_nil_method_stret

MISS baton_miss, SAVED_RDI, SAVED_RSI
MISS baton_miss_stret, SAVED_RSI, SAVED_RDX
SUPER_MISS baton_super_miss, SAVED_RDI, SAVED_RSI
SUPER_MISS baton_super_miss_stret, SAVED_RSI, SAVED_RDX

  .hidden baton_nil_method, baton_nil_method_fpret, baton_nil_method_stret

FUNCTION baton_nil_method
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  xorps %xmm1, %xmm1
  ret
END baton_nil_method

FUNCTION baton_nil_method_fpret
  fldz
  jmp baton_nil_method
END baton_nil_method_fpret

FUNCTION baton_nil_method_stret
  mov %rdi, %rax
  ret
END baton_nil_method_stret

  .section .note.GNU-stack, "", @progbits
