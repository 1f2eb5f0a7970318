// Sanitizers and Valgrind, found by what they put into the process.
#include <cstdlib>
#include <cstring>

#include "platform/port.h"

extern "C" {
#define BATON_OPTIONAL [[gnu::weak, gnu::visibility("default")]]
BATON_OPTIONAL std::size_t __sanitizer_get_current_allocated_bytes();
BATON_OPTIONAL int __asan_address_is_poisoned(const volatile void* address);
BATON_OPTIONAL void __asan_report_load1(const void* address);
BATON_OPTIONAL void __tsan_acquire(const void* address);
BATON_OPTIONAL void __tsan_release(const void* address);
}

namespace baton::os {

Checkers detect_checkers() {
  const char* preload = std::getenv("LD_PRELOAD");
  const bool valgrind = preload && std::strstr(preload, "vgpreload");

  constexpr bool instrumented = __has_feature(thread_sanitizer) || __has_feature(address_sanitizer);
  return {.memory = valgrind || __sanitizer_get_current_allocated_bytes != nullptr,
          .instrumented = instrumented,
          .races = __tsan_acquire != nullptr && !instrumented,
          .blind_to_assembly = __tsan_acquire != nullptr ||
                               (__asan_address_is_poisoned != nullptr && !instrumented)};
}

void announce_release(const void* address) { __tsan_release(address); }

void announce_acquire(const void* address) { __tsan_acquire(address); }

void check_not_freed(const void* address) {
  if (__asan_address_is_poisoned && __asan_address_is_poisoned(address)) {
    __asan_report_load1(address);
  }
}

}  // namespace baton::os
