// The messengers for i386. runtime/abi/messengers.h describes the lookup.
// eax, ecx and edx are free. The arguments stay where they are: some are built in place (inalloca).
#include "../x86/common.inc"

// Where the receiver is above the return address. The selector follows it.
#define PLAIN 4
#define STRET 8

#define NIL_METHOD SYMBOL(baton_nil_method)
#define NIL_METHOD_FPRET SYMBOL(baton_nil_method_fpret)
#define NIL_METHOD_ANY SYMBOL(baton_nil_method_any)

// Puts the address of one of the runtime's symbols in ecx.
.macro ADDRESS_OF variable
#ifdef __ELF__
  call baton_return_address
  lea \variable - .(%ecx), %ecx
#else
  mov $\variable, %ecx
#endif
.endm

// Looks the selector up in the class in eax. On a hit, runs `before_jump` and enters the method.
.macro JUMP_TO_CACHED receiver, miss, before_jump:vararg
  mov \receiver + 4(%esp), %ecx
  mov BATON_SELECTOR_KEY(%ecx), %ecx
  imul $BATON_KEY_MULTIPLIER, %ecx, %edx
  bswap %edx
  and BATON_CLASS_CACHE_MASK(%eax), %edx
  add BATON_CLASS_CACHE_ENTRIES(%eax), %edx
  cmp BATON_ENTRY_KEY(%edx), %ecx
  jne 2f
1:
  \before_jump
  jmp *BATON_ENTRY_IMP(%edx)
2:
  cmpl $BATON_WRAP_KEY, BATON_ENTRY_KEY(%edx)
  jb \miss
  lea BATON_ENTRY_SIZE(%edx), %edx
  cmove BATON_ENTRY_IMP - BATON_ENTRY_SIZE(%edx), %edx
  cmp BATON_ENTRY_KEY(%edx), %ecx
  jne 2b
  jmp 1b
.endm

// For the class in eax and the key in ecx, puts in eax the lender that may answer.
.macro FIND_LENDER miss
  mov BATON_CLASS_STATE(%eax), %eax
  test %eax, %eax
  jz \miss
  mov BATON_STATE_SHARING(%eax), %eax
  test %eax, %eax
  jz \miss
  shr $BATON_KEY_NAME_SHIFT, %ecx
  and $BATON_SHARING_NAME_MASK, %ecx
  bt %ecx, BATON_SHARING_OWN_NAMES(%eax)
  jc \miss
  subl $1, BATON_SHARING_COUNTDOWN(%eax)
  js \miss
  mov BATON_SHARING_LENDER(%eax), %eax
.endm

.macro MESSENGER name, receiver, miss, nil_method
EXPORT \name
FUNCTION \name
  mov \receiver(%esp), %eax
  test $BATON_SMALL_OBJECT_MASK, %al
  jnz 4f
  test %eax, %eax
  jz \nil_method
  mov (%eax), %eax
3:
  JUMP_TO_CACHED \receiver, 7f
7:
  FIND_LENDER \miss
  JUMP_TO_CACHED \receiver, \miss
4:
  ADDRESS_OF SYMBOL(baton_small_object_classes)
  mov BATON_SMALL_OBJECT_MASK * BATON_WORD(%ecx), %eax
  test %eax, %eax
  jnz 3b
  jmp \miss
END \name
.endm

// Replaces the pointer to a struct objc_super at `argument` with its receiver, left in ecx.
.macro UNWRAP_SUPER argument
  mov \argument, %ecx
  mov BATON_SUPER_RECEIVER(%ecx), %ecx
  mov %ecx, \argument
.endm

.macro SUPER_MESSENGER name, super, miss, nil_method
EXPORT \name
FUNCTION \name
  mov \super(%esp), %eax
  cmpl $0, BATON_SUPER_RECEIVER(%eax)
  je \nil_method
  mov BATON_SUPER_CLASS(%eax), %eax
  JUMP_TO_CACHED \super, \miss, UNWRAP_SUPER \super(%esp)
END \name
.endm

.macro INVOKER name, receiver, nil_method
EXPORT \name
FUNCTION \name
  cmpl $0, \receiver(%esp)
  je \nil_method
  mov \receiver + 4(%esp), %eax
  test %eax, %eax
  jz \nil_method
  mov BATON_METHOD_SELECTOR(%eax), %ecx
  mov %ecx, \receiver + 4(%esp)
  jmp *BATON_METHOD_IMP(%eax)
END \name
.endm

#define CALL_AREA 16
#define FOUND_METHOD -4(%ebp)

// Saves the vector arguments and makes room for a call's. Ours are then 4 further from ebp.
.macro BEGIN_MISS name
FUNCTION \name, 4
  push %ebp
  CFI(.cfi_def_cfa_offset 8)
  CFI(.cfi_offset %ebp, -8)
  mov %esp, %ebp
  CFI(.cfi_def_cfa_register %ebp)
  push %eax  // Room for FOUND_METHOD.
  ADDRESS_OF SYMBOL(baton_vector_support)
  PUSH_VECTORS %esp, (%ecx)
  sub $CALL_AREA, %esp
.endm

// Enters the method in eax.
.macro END_MISS name
  mov %eax, FOUND_METHOD
  add $CALL_AREA, %esp
  RESTORE_VECTORS %esp
  mov FOUND_METHOD, %eax
#ifdef __ELF__
  mov %ebp, %esp
  .rept 16
    push $0
  .endr
#endif
  leave
  CFI(.cfi_def_cfa %esp, 4)
  CFI(.cfi_restore %ebp)
  jmp *%eax
END \name
.endm

.macro MISS name, resolver, receiver
BEGIN_MISS \name
  lea \receiver + 4(%ebp), %eax
  mov %eax, (%esp)
  mov 4(%eax), %eax
  mov %eax, 4(%esp)
  call \resolver
END_MISS \name
.endm

.macro SUPER_MISS name, super
BEGIN_MISS \name
  lea \super + 4(%ebp), %edx
  mov (%edx), %eax
  mov BATON_SUPER_CLASS(%eax), %eax
  mov %eax, 4(%esp)
  UNWRAP_SUPER (%edx)
  mov %ecx, (%esp)
  mov 4(%edx), %eax
  mov %eax, 8(%esp)
  call SYMBOL(baton_resolve_super_send)
END_MISS \name
.endm

MESSENGER SYMBOL(objc_msgSend), PLAIN, baton_miss, NIL_METHOD
MESSENGER SYMBOL(objc_msgSend_fpret), PLAIN, baton_miss, NIL_METHOD_FPRET
MESSENGER SYMBOL(objc_msgSend_stret), STRET, baton_miss_stret, NIL_METHOD_ANY
MESSENGER SYMBOL(objc_msgSend_fp2ret), STRET, baton_miss_stret, NIL_METHOD_ANY
SUPER_MESSENGER SYMBOL(objc_msgSendSuper), PLAIN, baton_super_miss, NIL_METHOD
SUPER_MESSENGER SYMBOL(objc_msgSendSuper_stret), STRET, baton_super_miss_stret, NIL_METHOD_ANY
INVOKER SYMBOL(method_invoke), PLAIN, NIL_METHOD
INVOKER SYMBOL(method_invoke_stret), STRET, NIL_METHOD_ANY

MISS baton_miss, SYMBOL(baton_resolve_send), PLAIN
MISS baton_miss_stret, SYMBOL(baton_resolve_send), STRET
INTERNAL SYMBOL(baton_forward)
MISS SYMBOL(baton_forward), SYMBOL(baton_resolve_forward), PLAIN
INTERNAL SYMBOL(baton_forward_stret)
MISS SYMBOL(baton_forward_stret), SYMBOL(baton_resolve_forward_stret), STRET
EXPORT SYMBOL(_objc_msgForward)
MISS SYMBOL(_objc_msgForward), SYMBOL(baton_resolve_public_forward), PLAIN
EXPORT SYMBOL(_objc_msgForward_stret)
MISS SYMBOL(_objc_msgForward_stret), SYMBOL(baton_resolve_public_forward_stret), STRET
SUPER_MISS baton_super_miss, PLAIN
SUPER_MISS baton_super_miss_stret, STRET

BEGIN NIL_METHOD
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  ret
END NIL_METHOD

BEGIN NIL_METHOD_FPRET
  fldz
  jmp NIL_METHOD
END NIL_METHOD_FPRET

INTERNAL NIL_METHOD_ANY
FUNCTION NIL_METHOD_ANY, 4
  mov 4(%esp), %eax
  test %eax, %eax
  jz NIL_METHOD
#ifdef _WIN32
  ret
#else
  ret $4  // On System V the callee pops the hidden pointer.
#endif
END NIL_METHOD_ANY

#ifdef __ELF__
BEGIN baton_return_address
  mov (%esp), %ecx
  ret
END baton_return_address
#endif
