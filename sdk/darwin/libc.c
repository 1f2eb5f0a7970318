// Darwin's functions of threads, strings and memory.
#include <Block.h>
#include <baton/libc.h>
#include <errno.h>
#include <unistd.h>

int pthread_main_np(void) { return gettid() == getpid(); }

int(pthread_threadid_np)(pthread_t thread, uint64_t* number) {
  if (!number) return EINVAL;
  // glibc has no direct way to ask. Linux makes a thread's clock from its number.
  clockid_t clock;
  int error = pthread_getcpuclockid(thread ? thread : pthread_self(), &clock);
  if (error == 0) *number = ~(uint32_t)clock >> 3;
  return error;
}

mach_port_t pthread_mach_thread_np(pthread_t thread) {
  uint64_t number = 0;
  pthread_threadid_np(thread, &number);
  return (mach_port_t)number;
}

typedef struct {
  void* bottom;
  size_t size;
} Stack;

// Asking is slow for the main thread, and a caller that watches its own depth asks often.
static Stack stack_of(pthread_t thread) {
  static _Thread_local Stack own;
  const bool is_own = pthread_equal(thread, pthread_self());
  if (is_own && own.size != 0) return own;
  Stack stack = {0};
  pthread_attr_t attributes;
  if (pthread_getattr_np(thread, &attributes) != 0) return stack;
  pthread_attr_getstack(&attributes, &stack.bottom, &stack.size);
  pthread_attr_destroy(&attributes);
  if (is_own) own = stack;
  return stack;
}

void* pthread_get_stackaddr_np(pthread_t thread) {
  Stack stack = stack_of(thread);
  return (char*)stack.bottom + stack.size;
}

size_t pthread_get_stacksize_np(pthread_t thread) { return stack_of(thread).size; }

__attribute__((overloadable)) int pthread_setname_np(const char* name) {
  char shortened[16];
  strlcpy(shortened, name, sizeof shortened);
  return pthread_setname_np(pthread_self(), shortened);
}

const char* getprogname(void) { return program_invocation_short_name; }

void* reallocf(void* block, size_t size) {
  // Darwin gives a block for a size of 0 too.
  void* resized = realloc(block, size ? size : 1);
  if (!resized) free(block);
  return resized;
}

char* strnstr(const char* text, const char* sought, size_t length) {
  return memmem(text, strnlen(text, length), sought, strlen(sought));
}

typedef int (^Comparison)(const void*, const void*);

static int call_comparison(const void* a, const void* b, void* compare) {
  return ((Comparison)compare)(a, b);
}

void qsort_b(void* base, size_t count, size_t size, Comparison compare) {
  qsort_r(base, count, size, call_comparison, (void*)compare);
}

static void call_handler(int status, void* handler) { ((void (^)(void))handler)(); }

int atexit_b(void (^handler)(void)) { return on_exit(call_handler, (void*)Block_copy(handler)); }

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char* to, const char* from, size_t size) {
  size_t length = strlen(from);
  if (size > 0) *(char*)mempcpy(to, from, length < size ? length : size - 1) = '\0';
  return length;
}

size_t strlcat(char* to, const char* from, size_t size) {
  size_t used = strnlen(to, size);
  return used + strlcpy(to + used, from, size - used);
}
#endif
