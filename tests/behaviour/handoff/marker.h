// What clang puts between a call and the claim of its result.
#pragma once

#if defined(__aarch64__)
#define MARKER() __asm__ volatile("mov x29, x29")
#elif defined(__arm__)
#define MARKER() __asm__ volatile("mov r7, r7")
#elif defined(__i386__)
#define MARKER() __asm__ volatile("movl %ebp, %ebp")
#else
#define MARKER() (void)0
#endif
