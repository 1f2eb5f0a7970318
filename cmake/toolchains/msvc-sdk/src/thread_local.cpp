// The directory through which the loader finds an image's thread-local data and callbacks.
#include <windows.h>

extern "C" {
ULONG _tls_index;
[[gnu::section(".tls")]] char _tls_start = 0;
[[gnu::section(".tls$ZZZ")]] char _tls_end = 0;
[[gnu::section(".CRT$XLA")]] extern const PIMAGE_TLS_CALLBACK before_callbacks = nullptr;
[[gnu::section(".CRT$XLZ")]] extern const PIMAGE_TLS_CALLBACK after_callbacks = nullptr;

extern const struct Directory {
  const char* start = &_tls_start;
  const char* end = &_tls_end;
  ULONG* index = &_tls_index;
  const PIMAGE_TLS_CALLBACK* callbacks = &before_callbacks + 1;
  DWORD zero_fill = 0;
  DWORD characteristics = 0;
} _tls_used{};
}

#ifdef __i386__
// Where the thread's block keeps its array of thread-local data.
asm(".globl __tls_array\n.set __tls_array, 0x2c");
#endif
