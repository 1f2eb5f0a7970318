// The frame of the messengers' miss path on System V.

#define SAVED_ARG0 -8(%rbp)
#define SAVED_ARG1 -16(%rbp)
#define SAVED_ARG2 -24(%rbp)

// Saves every argument register and leaves the stack ready for a call.
.macro BEGIN_MISS name
FUNCTION \name, 4
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
  .endr
  PUSH_VECTORS %rsp, baton_vector_support(%rip)
.endm

// Enters the method in rax with the saved arguments.
.macro END_MISS name
  mov %rax, %r11
  RESTORE_VECTORS %rsp
  lea -56(%rbp), %rsp
  .irp register, rax, r9, r8, rcx, rdx, rsi, rdi, rbp
    pop %\register
  .endr
  .cfi_def_cfa %rsp, 8
  .cfi_restore %rbp
  .irp offset, 8, 16, 24, 32, 40, 48, 56, 64
    movq $0, -\offset(%rsp)
  .endr
  jmp *%r11
END \name
.endm
