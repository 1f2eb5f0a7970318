// The frame of the messengers' miss path on Win64. Nothing is kept below the stack pointer.

// The caller reserves this room for the four register arguments.
#define HOME_SIZE 32
#define SAVED_ARG0 16(%rbp)
#define SAVED_ARG1 24(%rbp)
#define SAVED_ARG2 32(%rbp)
#define SAVED_ARG3 40(%rbp)

// Saves every argument register and leaves the stack ready for a call.
.macro BEGIN_MISS name
FUNCTION \name, 4
  .seh_proc \name
  push %rbp
  .seh_pushreg %rbp
  mov %rsp, %rbp
  .seh_setframe %rbp, 0
  .seh_endprologue
  mov %rcx, SAVED_ARG0
  mov %rdx, SAVED_ARG1
  mov %r8, SAVED_ARG2
  mov %r9, SAVED_ARG3
  PUSH_VECTORS %rsp, baton_vector_support(%rip)
  sub $HOME_SIZE, %rsp
.endm

// Enters the method in rax with the saved arguments.
.macro END_MISS name
  mov %rax, %r11
  add $HOME_SIZE, %rsp
  RESTORE_VECTORS %rsp
  mov SAVED_ARG0, %rcx
  mov SAVED_ARG1, %rdx
  mov SAVED_ARG2, %r8
  mov SAVED_ARG3, %r9
  // The unwinder knows an epilogue only in this form, the prefix of the jump included.
  lea 0(%rbp), %rsp
  pop %rbp
  rex64 jmp *%r11
  .seh_endproc
END \name
.endm
