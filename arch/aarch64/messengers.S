// The messengers for AArch64. probe.inc has their search. The hidden pointer is in x8, so a result
// in memory needs no messenger of its own.
#include "common.inc"
#include "probe.inc"

// For the class in x11 and the key in x9, puts in x16 the lender that may answer.
.macro FIND_LENDER miss
  ldr x11, [x11, BATON_CLASS_STATE]
  cbz x11, \miss
  ldr x11, [x11, BATON_STATE_SHARING]
  cbz x11, \miss
  lsr x9, x9, BATON_KEY_NAME_SHIFT
  and x10, x9, BATON_SHARING_NAME_MASK & -32
  add x10, x11, x10, lsr 3
  ldr w10, [x10, BATON_SHARING_OWN_NAMES]
  lsr w10, w10, w9
  tbnz w10, 0, \miss
  ldr w10, [x11, BATON_SHARING_COUNTDOWN]
  subs w10, w10, 1
  str w10, [x11, BATON_SHARING_COUNTDOWN]
  b.mi \miss
  ldr x16, [x11, BATON_SHARING_LENDER]
.endm

EXPORT objc_msgSend
FUNCTION objc_msgSend
  cbz x0, baton_nil_method_any
  ands x10, x0, BATON_SMALL_OBJECT_MASK
  b.ne 4f
  ldr x16, [x0]
3:
  mov x11, x16
  BATON_JUMP_TO_CACHED(7f, )
7:
  FIND_LENDER baton_miss
  BATON_JUMP_TO_CACHED(baton_miss, )
4:
  adrp x16, baton_small_object_classes
  add x16, x16, :lo12:baton_small_object_classes
  ldr x16, [x16, x10, lsl 3]
  cbnz x16, 3b
  b baton_miss
END objc_msgSend
ALIAS EXPORT, objc_msgSend_stret, objc_msgSend
ALIAS EXPORT, objc_msgSend_fpret, objc_msgSend
ALIAS EXPORT, objc_msgSend_fp2ret, objc_msgSend

EXPORT objc_msgSendSuper
FUNCTION objc_msgSendSuper
  ldr x11, [x0, BATON_SUPER_RECEIVER]
  cbz x11, baton_nil_method_any
  ldr x16, [x0, BATON_SUPER_CLASS]
  BATON_JUMP_TO_CACHED(baton_super_miss, mov x0, x11)
END objc_msgSendSuper
ALIAS EXPORT, objc_msgSendSuper_stret, objc_msgSendSuper

EXPORT method_invoke
FUNCTION method_invoke
  cbz x0, baton_nil_method_any
  cbz x1, baton_nil_method_any
  ldar x17, [x1]  // BATON_METHOD_IMP. Acquire, paired with the release that replaces a method.
  ldr x1, [x1, BATON_METHOD_SELECTOR]
  br x17
END method_invoke
ALIAS EXPORT, method_invoke_stret, method_invoke

#define MISS_FRAME_SIZE 224
#define SAVED_X0 16

// Stores or loads every argument register, above the frame record.
.macro MOVE_ARGUMENTS pair, single
  \pair x0, x1, [sp, SAVED_X0]
  \pair x2, x3, [sp, 32]
  \pair x4, x5, [sp, 48]
  \pair x6, x7, [sp, 64]
  \single x8, [sp, 80]
  \pair q0, q1, [sp, 96]
  \pair q2, q3, [sp, 128]
  \pair q4, q5, [sp, 160]
  \pair q6, q7, [sp, 192]
.endm

.macro BEGIN_MISS name
BEGIN \name
  PUSH_FRAME MISS_FRAME_SIZE
  mov x29, sp
  MOVE_ARGUMENTS stp, str
.endm

// Enters the method in x0 with the saved arguments.
.macro END_MISS name
  mov x17, x0
  MOVE_ARGUMENTS ldp, ldr
  .irp offset, 16, 32, 48, 64
    stp xzr, xzr, [sp, MISS_FRAME_SIZE - \offset]
  .endr
  POP_FRAME MISS_FRAME_SIZE
  br x17
END \name
.endm

BEGIN_MISS baton_miss
  add x0, sp, SAVED_X0
  bl baton_resolve_send
END_MISS baton_miss

INTERNAL baton_forward
BEGIN_MISS baton_forward
  add x0, sp, SAVED_X0
  bl baton_resolve_forward
END_MISS baton_forward
ALIAS INTERNAL, baton_forward_stret, baton_forward

EXPORT _objc_msgForward
BEGIN_MISS _objc_msgForward
  add x0, sp, SAVED_X0
  bl baton_resolve_public_forward
END_MISS _objc_msgForward
ALIAS EXPORT, _objc_msgForward_stret, _objc_msgForward

BEGIN_MISS baton_super_miss
  mov x2, x1
  ldr x1, [x0, BATON_SUPER_CLASS]
  ldr x0, [x0, BATON_SUPER_RECEIVER]
  str x0, [sp, SAVED_X0]
  bl baton_resolve_super_send
END_MISS baton_super_miss

INTERNAL baton_nil_method_any
FUNCTION baton_nil_method_any, 4
  mov x0, 0
  mov x1, 0
  .irp vector, v0, v1, v2, v3
    movi \vector\().2d, 0
  .endr
  ret
END baton_nil_method_any
