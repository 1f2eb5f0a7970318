// The messengers for x86-64. probe.inc has their search.
#include "../x86/common.inc"
#include "arguments.inc"
#include "probe.inc"
#ifdef _WIN32
#include "miss_frame_win64.inc"
#else
#include "miss_frame_sysv.inc"
#endif

// Puts in r10 the lender that may answer for a receiver that is in memory.
.macro FIND_LENDER receiver, receiver_byte, selector, miss
  test $BATON_SMALL_OBJECT_MASK, \receiver_byte
  jnz \miss
  mov (\receiver), %r10
  mov BATON_CLASS_STATE(%r10), %r10
  test %r10, %r10
  jz \miss
  mov BATON_STATE_SHARING(%r10), %r10
  test %r10, %r10
  jz \miss
  mov BATON_SELECTOR_KEY(\selector), %r11
  shr $BATON_KEY_NAME_SHIFT, %r11
  and $BATON_SHARING_NAME_MASK, %r11d
  bt %r11d, BATON_SHARING_OWN_NAMES(%r10)
  jc \miss
  subl $1, BATON_SHARING_COUNTDOWN(%r10)
  js \miss
  mov BATON_SHARING_LENDER(%r10), %r10
.endm

.macro MESSENGER name, receiver, receiver_byte, selector, miss, nil_method
EXPORT \name
FUNCTION \name
  test $BATON_SMALL_OBJECT_MASK, \receiver_byte
  BATON_SEND_BY_CLASS(\receiver, \selector, \nil_method, 5f,
                      lea baton_small_object_classes(%rip), %r10)
5:
  FIND_LENDER \receiver, \receiver_byte, \selector, \miss
  BATON_JUMP_TO_CACHED(\selector, \miss, )
END \name
.endm

.macro SUPER_MESSENGER name, super, selector, miss, nil_method
EXPORT \name
FUNCTION \name
  cmpq $0, BATON_SUPER_RECEIVER(\super)
  je \nil_method
  mov BATON_SUPER_CLASS(\super), %r10
  BATON_JUMP_TO_CACHED(\selector, \miss, mov BATON_SUPER_RECEIVER(\super), \super)
END \name
.endm

.macro INVOKER name, receiver, method, nil_method
EXPORT \name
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

.macro MISS name, resolver, receiver, selector
BEGIN_MISS \name
  lea \receiver, ARG0
  mov \selector, ARG1
  call \resolver
END_MISS \name
.endm

.macro SUPER_MISS name, super, selector
BEGIN_MISS \name
  mov \super, %rax
  mov BATON_SUPER_RECEIVER(%rax), ARG0
  mov ARG0, \super
  mov BATON_SUPER_CLASS(%rax), ARG1
  mov \selector, ARG2
  call baton_resolve_super_send
END_MISS \name
.endm

MESSENGER objc_msgSend, ARG0, ARG0_BYTE, ARG1, baton_miss, baton_nil_method
MESSENGER objc_msgSend_stret, ARG1, ARG1_BYTE, ARG2, baton_miss_stret, baton_nil_method_any
#ifdef __MINGW32__
// clang uses this one for a long double, which MinGW returns through a hidden pointer.
MESSENGER objc_msgSend_fpret, ARG1, ARG1_BYTE, ARG2, baton_miss_stret, baton_nil_long_double
#else
MESSENGER objc_msgSend_fpret, ARG0, ARG0_BYTE, ARG1, baton_miss, baton_nil_method_fpret
#endif
#ifdef _WIN32
MESSENGER objc_msgSend_fp2ret, ARG1, ARG1_BYTE, ARG2, baton_miss_stret, baton_nil_method_any
#else
MESSENGER objc_msgSend_fp2ret, ARG0, ARG0_BYTE, ARG1, baton_miss, baton_nil_method_fp2ret
#endif
SUPER_MESSENGER objc_msgSendSuper, ARG0, ARG1, baton_super_miss, baton_nil_method
SUPER_MESSENGER objc_msgSendSuper_stret, ARG1, ARG2, baton_super_miss_stret, baton_nil_method_any
INVOKER method_invoke, ARG0, ARG1, baton_nil_method
INVOKER method_invoke_stret, ARG1, ARG2, baton_nil_method_any

MISS baton_miss, baton_resolve_send, SAVED_ARG0, SAVED_ARG1
MISS baton_miss_stret, baton_resolve_send, SAVED_ARG1, SAVED_ARG2
INTERNAL baton_forward
MISS baton_forward, baton_resolve_forward, SAVED_ARG0, SAVED_ARG1
INTERNAL baton_forward_stret
MISS baton_forward_stret, baton_resolve_forward_stret, SAVED_ARG1, SAVED_ARG2
EXPORT _objc_msgForward
MISS _objc_msgForward, baton_resolve_public_forward, SAVED_ARG0, SAVED_ARG1
EXPORT _objc_msgForward_stret
MISS _objc_msgForward_stret, baton_resolve_public_forward_stret, SAVED_ARG1, SAVED_ARG2
SUPER_MISS baton_super_miss, SAVED_ARG0, SAVED_ARG1
SUPER_MISS baton_super_miss_stret, SAVED_ARG1, SAVED_ARG2

BEGIN baton_nil_method
  xor %eax, %eax
1:
  BATON_ZERO_OTHER_RESULTS
  ret
END baton_nil_method

INTERNAL baton_nil_method_any
FUNCTION baton_nil_method_any, 4
  mov ARG0, %rax
  jmp 1b
END baton_nil_method_any

BEGIN baton_nil_method_fpret
#ifndef _WIN32
  fldz
#endif
  jmp baton_nil_method
END baton_nil_method_fpret

#ifndef _WIN32
BEGIN baton_nil_method_fp2ret
  fldz
  jmp baton_nil_method_fpret
END baton_nil_method_fp2ret
#endif

#ifdef __MINGW32__
BEGIN baton_nil_long_double
  fldz
  fstpt (ARG0)
  jmp baton_nil_method_any
END baton_nil_long_double
#endif
