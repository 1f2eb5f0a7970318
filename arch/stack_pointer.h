// Tells a signal handler from the code that it has interrupted. Only promises need that.
#pragma once

#include <cstdint>

namespace baton {

// Unlike __builtin_frame_address(), this costs no frame.
[[gnu::always_inline]] inline std::uintptr_t stack_pointer() {
  std::uintptr_t value = 0;
#if defined(__x86_64__)
  asm volatile("mov %%rsp, %0" : "=r"(value));
#elif defined(__aarch64__)
  asm volatile("mov %0, sp" : "=r"(value));
#endif
  return value;
}

}  // namespace baton
