// Functions that Darwin's C library has, and glibc lacks or declares only when asked to.
// <Foundation/Foundation.h> includes this.
#ifndef BATON_LIBC_H
#define BATON_LIBC_H
#pragma clang system_header

#include <baton/attributes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

__BEGIN_DECLS

/// Whether this is the main thread.
int pthread_main_np(void);
/// Gives the kernel's number for `thread`, or for this one if that is null.
int pthread_threadid_np(pthread_t thread, uint64_t* number);
// Callers pass NULL, and pthread_t is an integer here.
#define pthread_threadid_np(thread, number) pthread_threadid_np((pthread_t)(thread), number)
/// The same number, which is only good for telling threads apart.
typedef unsigned int mach_port_t;
mach_port_t pthread_mach_thread_np(pthread_t thread);
/// The high end of a thread's stack, and how far it may grow down from there.
void* pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);
int pthread_cond_timedwait_relative_np(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                       const struct timespec* interval);
/// Names this thread, with as much of `name` as Linux has room for.
__attribute__((overloadable)) int pthread_setname_np(const char* name) __asm__("baton_name_thread");

#define CLOCK_UPTIME_RAW CLOCK_MONOTONIC
#define CLOCK_UPTIME_RAW_APPROX CLOCK_MONOTONIC_COARSE
/// Gives 0 and sets errno if there is no such clock.
uint64_t clock_gettime_nsec_np(clockid_t clock);

// The times of struct stat.
#define st_atimespec st_atim
#define st_mtimespec st_mtim
#define st_ctimespec st_ctim

const char* getprogname(void);
/// Like realloc(), but frees the block if it fails.
void* reallocf(void* block, size_t size);
char* strnstr(const char* text, const char* sought, size_t length);
#ifdef __BLOCKS__
void qsort_b(void* base, size_t count, size_t size, int (^compare)(const void*, const void*));
int atexit_b(void (^handler)(void));
#endif

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char* to, const char* from, size_t size);
size_t strlcat(char* to, const char* from, size_t size);
#endif

#ifndef __USE_GNU
int asprintf(char** text, const char* format, ...) __printflike(2, 3);
int vasprintf(char** text, const char* format, va_list arguments) __printflike(2, 0);
char* strcasestr(const char* text, const char* sought);
void* memmem(const void* bytes, size_t size, const void* sought, size_t sought_size);
int pthread_setname_np(pthread_t thread, const char* name);
int pthread_getname_np(pthread_t thread, char* name, size_t size);
#endif

__END_DECLS

#endif
