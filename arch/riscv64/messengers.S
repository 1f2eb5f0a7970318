// The messengers for RISC-V. runtime/abi/messengers.h describes the lookup.
// t0 to t6 are free. Methods are entered through t1, since a jump through t0 is predicted as a
// return. A hidden pointer comes in a0, and moves the receiver and the selector along.
#include "common.inc"

// Looks the selector up in the class in t1. On a hit, runs `before_jump` and enters the method.
//
// Each ordering is paired with a release in dispatch/cache.cpp. The entries are no older than the
// mask, and the IMP than the key, because each one's address is computed from the other: the ISA
// honours that even where the result is always zero. So one fence is enough. It makes visible all
// that +initialize wrote, and what a method that has replaced another needs.
.macro JUMP_TO_CACHED selector, miss, before_jump:vararg
  ld t4, BATON_CLASS_CACHE_MASK(t1)
  ld t3, BATON_SELECTOR_KEY(\selector)
  xor t5, t4, t4
  add t1, t1, t5
  ld t1, BATON_CLASS_CACHE_ENTRIES(t1)
  and t4, t4, t3
  add t1, t1, t4
1:
  ld t4, BATON_ENTRY_KEY(t1)
  xor t5, t4, t3
  bnez t5, 2f
  add t1, t1, t5
  ld t1, BATON_ENTRY_IMP(t1)
  fence r, rw
  \before_jump
  jr t1
2:
  addi t1, t1, BATON_ENTRY_SIZE
  li t5, BATON_WRAP_KEY
  bgtu t4, t5, 1b
  beqz t4, \miss
  ld t1, BATON_ENTRY_IMP - BATON_ENTRY_SIZE(t1)
  j 1b
.endm

// For the class in t6 and the key in t3, puts in t1 the lender that may answer.
.macro FIND_LENDER miss
  ld t6, BATON_CLASS_STATE(t6)
  beqz t6, \miss
  ld t6, BATON_STATE_SHARING(t6)
  beqz t6, \miss
  srli t3, t3, BATON_KEY_NAME_SHIFT
  andi t4, t3, BATON_SHARING_NAME_MASK & -32
  srli t4, t4, 3
  add t4, t4, t6
  lw t4, BATON_SHARING_OWN_NAMES(t4)
  srlw t4, t4, t3
  andi t4, t4, 1
  bnez t4, \miss
  lw t4, BATON_SHARING_COUNTDOWN(t6)
  addiw t4, t4, -1
  sw t4, BATON_SHARING_COUNTDOWN(t6)
  bltz t4, \miss
  ld t1, BATON_SHARING_LENDER(t6)
.endm

// For a nil receiver. A result that may hold a float needs a zero of its own, which `miss` finds.
.macro RETURN_ZERO selector, miss
  beqz \selector, .Lnil_method
  ld t3, BATON_SELECTOR_TYPES(\selector)
  beqz t3, \miss
  lbu t3, 0(t3)
  .irp code, 0x66, 0x6a, 0x7b  // f, j and an opening brace.
    li t4, \code
    beq t3, t4, \miss
  .endr
  j .Lnil_method
.endm

.macro MESSENGER name, receiver, selector, miss
EXPORT \name
FUNCTION \name
  beqz \receiver, 5f
  andi t4, \receiver, BATON_SMALL_OBJECT_MASK
  bnez t4, 4f
  ld t1, 0(\receiver)
3:
  mv t6, t1
  JUMP_TO_CACHED \selector, 7f
7:
  FIND_LENDER \miss
  JUMP_TO_CACHED \selector, \miss
4:
  lla t1, baton_small_object_classes
  slli t4, t4, 3
  add t1, t1, t4
  ld t1, 0(t1)
  bnez t1, 3b
  j \miss
5:
  RETURN_ZERO \selector, \miss
END \name
.endm

.macro SUPER_MESSENGER name, super, selector, miss
EXPORT \name
FUNCTION \name
  ld t6, BATON_SUPER_RECEIVER(\super)
  beqz t6, 5f
  ld t1, BATON_SUPER_CLASS(\super)
  JUMP_TO_CACHED \selector, \miss, mv \super, t6
5:
  RETURN_ZERO \selector, \miss
END \name
.endm

.macro INVOKER name, receiver, method, miss
EXPORT \name
FUNCTION \name, 4
  beqz \method, .Lnil_method
  ld t1, BATON_METHOD_IMP(\method)
  ld \method, BATON_METHOD_SELECTOR(\method)
  beqz \receiver, \miss
  fence r, rw  // Acquire, paired with the release that replaces a method.
  jr t1
END \name
.endm

#define MISS_FRAME_SIZE 144  // Eight arguments of each kind, and the frame record.

.macro MOVE_ARGUMENTS integer, floating
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    \integer a\number, 8 * \number(sp)
    \floating fa\number, 64 + 8 * \number(sp)
  .endr
.endm

.macro CLEAR_TOP_OF_FRAME
  .irp offset, 8, 16, 24, 32, 40, 48, 56, 64
    sd zero, MISS_FRAME_SIZE - \offset(sp)
  .endr
.endm

.macro BEGIN_MISS name
FUNCTION \name, 2
  PUSH_FRAME MISS_FRAME_SIZE
  MOVE_ARGUMENTS sd, fsd
.endm

// Enters the method in a0 with the saved arguments.
.macro END_MISS name
  mv t1, a0
  MOVE_ARGUMENTS ld, fld
  POP_FRAME MISS_FRAME_SIZE, CLEAR_TOP_OF_FRAME
  jr t1
END \name
.endm

// `position` counts the arguments before the receiver.
.macro MISS name, resolver, position
BEGIN_MISS \name
  addi a0, sp, 8 * \position
  .if \position
    mv a1, a2
  .endif
  call \resolver
END_MISS \name
.endm

.macro SUPER_MISS name, position
BEGIN_MISS \name
  .if \position
    mv a0, a1
  .else
    mv a2, a1
  .endif
  ld a1, BATON_SUPER_CLASS(a0)
  ld a0, BATON_SUPER_RECEIVER(a0)
  sd a0, 8 * \position(sp)
  call baton_resolve_super_send
END_MISS \name
.endm

MESSENGER objc_msgSend, a0, a1, baton_miss
MESSENGER objc_msgSend_stret, a1, a2, baton_miss_stret
ALIAS EXPORT, objc_msgSend_fpret, objc_msgSend
ALIAS EXPORT, objc_msgSend_fp2ret, objc_msgSend_stret
SUPER_MESSENGER objc_msgSendSuper, a0, a1, baton_super_miss
SUPER_MESSENGER objc_msgSendSuper_stret, a1, a2, baton_super_miss_stret
INVOKER method_invoke, a0, a1, baton_miss
INVOKER method_invoke_stret, a1, a2, baton_miss_stret

// No caller expects a hidden pointer back, so this serves every messenger.
INTERNAL baton_nil_method_any
FUNCTION baton_nil_method_any, 4
.Lnil_method:  // A branch to a global name would be assembled as a branch around a jump.
  li a0, 0
  li a1, 0
  fmv.d.x fa0, zero
  fmv.d.x fa1, zero
  ret
END baton_nil_method_any

MISS baton_miss, baton_resolve_send, 0
MISS baton_miss_stret, baton_resolve_send, 1
SUPER_MISS baton_super_miss, 0
SUPER_MISS baton_super_miss_stret, 1
INTERNAL baton_forward
MISS baton_forward, baton_resolve_forward, 0
INTERNAL baton_forward_stret
MISS baton_forward_stret, baton_resolve_forward_stret, 1
EXPORT _objc_msgForward
MISS _objc_msgForward, baton_resolve_public_forward, 0
EXPORT _objc_msgForward_stret
MISS _objc_msgForward_stret, baton_resolve_public_forward_stret, 1
