// The first three integer arguments in each x86-64 calling convention.
#ifdef _WIN32
#define ARG0 %rcx
#define ARG0_BYTE %cl
#define ARG1 %rdx
#define ARG1_BYTE %dl
#define ARG2 %r8
#else
#define ARG0 %rdi
#define ARG0_BYTE %dil
#define ARG1 %rsi
#define ARG1_BYTE %sil
#define ARG2 %rdx
#endif
