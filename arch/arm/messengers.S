// The messengers for ARM. runtime/abi/messengers.h describes the lookup.
// Only ip is free, so a lookup borrows r4 to r6. A hidden pointer comes in r0, and moves the
// receiver and the selector along.
#include "common.inc"

// An EHABI entry describes one state of the stack, so each state gets an entry of its own.
.macro NOW_BORROWED
  .fnend
  .fnstart
  .save {r4-r6}
  .cfi_def_cfa_offset 12
  .cfi_offset r4, -12
  .cfi_offset r5, -8
  .cfi_offset r6, -4
.endm

.macro GIVE_BACK
  pop {r4-r6}
  .fnend
  .fnstart
  .cfi_def_cfa_offset 0
  .irp register, r4, r5, r6
    .cfi_restore \register
  .endr
.endm

.macro ADDRESS_OF register, symbol
  movw \register, #:lower16:(\symbol - (8f + 8))
  movt \register, #:upper16:(\symbol - (8f + 8))
8:
  add \register, pc, \register
.endm

// Looks the selector up in the class in ip. On a hit, runs `before_jump` and enters the method.
//
// Each ordering is paired with a release in dispatch/cache.cpp. The entries are no older than the
// mask, and the IMP than the key, because each one's address is computed from the other: the
// architecture honours that even where the result is always zero. So one barrier is enough. It
// makes visible all that +initialize wrote, and what a method that has replaced another needs.
.macro JUMP_TO_CACHED selector, miss, before_jump:vararg
  push {r4-r6}
  NOW_BORROWED
  ldr r5, [\selector, #BATON_SELECTOR_KEY]
  ldr r6, [ip, #BATON_CLASS_CACHE_MASK]
  movw r4, #BATON_KEY_MULTIPLIER & 0xffff
  movt r4, #BATON_KEY_MULTIPLIER >> 16
  mul r4, r5, r4
  add ip, ip, r6, lsr #32
  ldr ip, [ip, #BATON_CLASS_CACHE_ENTRIES]
  rev r4, r4
  and r4, r4, r6
  ldr r6, [ip, r4]!  // BATON_ENTRY_KEY
1:
  subs r4, r6, r5
  bne 2f
  add ip, ip, r4
  ldr ip, [ip, #BATON_ENTRY_IMP]
  dmb ish
  \before_jump
  GIVE_BACK
  bx ip
  NOW_BORROWED
2:
  cmp r6, #BATON_WRAP_KEY
  addhi ip, ip, #BATON_ENTRY_SIZE
  ldreq ip, [ip, #BATON_ENTRY_IMP]
  ldrhs r6, [ip, #BATON_ENTRY_KEY]
  bhs 1b
  GIVE_BACK
  b \miss
.endm

// Puts in ip the lender that may answer for a receiver that is in memory.
.macro FIND_LENDER receiver, selector, miss
  tst \receiver, #BATON_SMALL_OBJECT_MASK
  bne \miss
  ldr ip, [\receiver]
  ldr ip, [ip, #BATON_CLASS_STATE]
  cmp ip, #0
  ldrne ip, [ip, #BATON_STATE_SHARING]
  cmpne ip, #0
  beq \miss
  push {r4-r6}
  NOW_BORROWED
  ldr r5, [\selector, #BATON_SELECTOR_KEY]
  lsr r5, r5, #BATON_KEY_NAME_SHIFT
  and r4, r5, #BATON_SHARING_NAME_MASK & -32
  add r4, ip, r4, lsr #3
  ldr r4, [r4, #BATON_SHARING_OWN_NAMES]
  and r5, r5, #31
  ror r4, r4, r5
  lsls r4, r4, #31  // From here on, a negative result leads to the miss.
  ldrpl r4, [ip, #BATON_SHARING_COUNTDOWN]
  subspl r4, r4, #1
  strpl r4, [ip, #BATON_SHARING_COUNTDOWN]
  ldr ip, [ip, #BATON_SHARING_LENDER]
  GIVE_BACK
  bmi \miss
.endm

.macro MESSENGER name, receiver, selector, miss
EXPORT \name
FUNCTION \name
  lsrs ip, \receiver, #1  // The carry takes the tag.
  bcs 4f
  beq baton_nil_method_any
  ldr ip, [\receiver]
3:
  JUMP_TO_CACHED \selector, 7f
7:
  FIND_LENDER \receiver, \selector, \miss
  JUMP_TO_CACHED \selector, \miss
4:
  ADDRESS_OF ip, baton_small_object_classes
  ldr ip, [ip, #BATON_SMALL_OBJECT_MASK * BATON_WORD]
  cmp ip, #0
  bne 3b
  b \miss
END \name
.endm

.macro UNWRAP_SUPER super
  ldr \super, [\super, #BATON_SUPER_RECEIVER]
.endm

.macro SUPER_MESSENGER name, super, selector, miss
EXPORT \name
FUNCTION \name
  ldr ip, [\super, #BATON_SUPER_RECEIVER]
  cmp ip, #0
  beq baton_nil_method_any
  ldr ip, [\super, #BATON_SUPER_CLASS]
  JUMP_TO_CACHED \selector, \miss, UNWRAP_SUPER \super
END \name
.endm

.macro INVOKER name, receiver, method
EXPORT \name
FUNCTION \name, 4
  cmp \receiver, #0
  cmpne \method, #0
  beq baton_nil_method_any
  ldr ip, [\method, #BATON_METHOD_IMP]
  ldr \method, [\method, #BATON_METHOD_SELECTOR]
  dmb ish  // Acquire, paired with the release that replaces a method.
  bx ip
END \name
.endm

// From the top: the bytes to leave zero, the frame record, r0 to r3, and d0 to d7.
#define CLEARED_SIZE 64
#define RECORD_SIZE 8
#define CORE_SIZE 16
#define VFP_SIZE 64

.macro BEGIN_MISS name
FUNCTION \name, 2
  sub sp, sp, #CLEARED_SIZE
  .pad #CLEARED_SIZE
  .cfi_def_cfa_offset CLEARED_SIZE
  push {fp, lr}
  .save {fp, lr}
  .cfi_adjust_cfa_offset RECORD_SIZE
  .cfi_rel_offset fp, 0
  .cfi_rel_offset lr, 4
  mov fp, sp
  .cfi_def_cfa_register fp
  push {r0-r3}
  vpush {d0-d7}
  .pad #CORE_SIZE + VFP_SIZE
.endm

// Enters the method in r0 with the saved arguments.
.macro END_MISS name
  mov ip, r0
  mov r0, #0
  mov r1, #0
  .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
    strd r0, r1, [fp, #RECORD_SIZE + \offset]
  .endr
  vpop {d0-d7}
  pop {r0-r3, fp, lr}
  .cfi_def_cfa sp, CLEARED_SIZE
  .cfi_restore fp
  .cfi_restore lr
  add sp, sp, #CLEARED_SIZE
  .cfi_def_cfa_offset 0
  bx ip
END \name
.endm

// `position` counts the arguments before the receiver.
.macro MISS name, resolver, position
BEGIN_MISS \name
  add r0, sp, #VFP_SIZE + 4 * \position
  .if \position
    mov r1, r2
  .endif
  bl \resolver
END_MISS \name
.endm

.macro SUPER_MISS name, position
BEGIN_MISS \name
  .if \position
    mov r0, r1
  .else
    mov r2, r1
  .endif
  ldr r1, [r0, #BATON_SUPER_CLASS]
  ldr r0, [r0, #BATON_SUPER_RECEIVER]
  str r0, [sp, #VFP_SIZE + 4 * \position]
  bl baton_resolve_super_send
END_MISS \name
.endm

MESSENGER objc_msgSend, r0, r1, baton_miss
MESSENGER objc_msgSend_stret, r1, r2, baton_miss_stret
ALIAS EXPORT, objc_msgSend_fpret, objc_msgSend
ALIAS EXPORT, objc_msgSend_fp2ret, objc_msgSend
SUPER_MESSENGER objc_msgSendSuper, r0, r1, baton_super_miss
SUPER_MESSENGER objc_msgSendSuper_stret, r1, r2, baton_super_miss_stret
INVOKER method_invoke, r0, r1
INVOKER method_invoke_stret, r1, r2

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

// No caller expects a hidden pointer back, so this serves every messenger.
INTERNAL baton_nil_method_any
FUNCTION baton_nil_method_any, 4
  .irp register, r0, r1, r2, r3
    mov \register, #0
  .endr
  .irp register, d0, d1, d2, d3, d4, d5, d6, d7
    vmov \register, r0, r0
  .endr
  bx lr
END baton_nil_method_any
