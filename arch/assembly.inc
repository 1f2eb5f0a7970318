// What assembly for any CPU needs to know of ELF and COFF.

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
// The linker's name for a C function or variable.
#define SYMBOL(name) JOIN(__USER_LABEL_PREFIX__, name)

#ifdef __ELF__

  .section .note.GNU-stack, "", %progbits

#define CFI(...) __VA_ARGS__
#define SEH(...)
#define READ_ONLY_DATA .section .rodata

#ifdef __ARM_EABI__
// Exceptions use ARM's own tables, and only debuggers the DWARF ones.
#define EHABI(...) __VA_ARGS__
  .cfi_sections .debug_frame
#else
#define EHABI(...)
#endif

.macro BEGIN name
  .type \name, %function
\name:
  EHABI(.fnstart)
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  EHABI(.fnend)
  .size \name, . - \name
.endm

.macro EXPORT name
  .globl \name
.endm

// Seen by the rest of the runtime only.
.macro INTERNAL name
  .globl \name
  .hidden \name
.endm

// `visibility` is EXPORT or INTERNAL.
.macro ALIAS visibility, name, original
  \visibility \name
  .set \name, \original
.endm

#else

// A function that leaves the stack alone needs no unwind data on Windows.
#define CFI(...)
#define SEH(...) __VA_ARGS__
#define READ_ONLY_DATA .section .rdata, "dr"

#ifdef __i386__
  // Tells /SAFESEH that this object has no exception handlers.
  .globl @feat.00
  .set @feat.00, 1
#endif

.macro BEGIN name
  .def \name
  .scl 2
  .type 32
  .endef
\name:
.endm

.macro END name
.endm

.macro EXPORT name
  .globl \name
  .section .drectve, "yni"
  .ascii " -export:\name"
  .text
.endm

.macro INTERNAL name
  .globl \name
.endm

#endif

// A TrampolineTemplate of runtime/abi/messengers.h. The local label 9 must follow the word that
// takes the address of the block's holder.
.macro TRAMPOLINE name
  READ_ONLY_DATA
  INTERNAL \name
  .p2align 3
\name:
.endm

.macro END_TRAMPOLINE name
  .org \name + BATON_TRAMPOLINE_SIZE
  .long 9b - BATON_WORD - \name
.endm

  .text
