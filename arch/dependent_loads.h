// Ordering one load after another by making its address depend on the other's value. Every CPU
// keeps that order for nothing, whereas on many an acquire is a barrier. It is what
// memory_order_consume stands for, which compilers turn into an acquire.
#pragma once

#include <cstdint>

namespace baton {

#if defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__s390x__)
inline constexpr bool acquires_are_cheap = true;
#else
inline constexpr bool acquires_are_cheap = false;
#endif

// `pointer`, for a load that must follow the one that gave `value`. Call it before `value` is
// compared with anything, or the compiler may use its equal instead.
template <typename T>
[[gnu::always_inline]] inline const T* after(std::uintptr_t value, const T* pointer) {
  if constexpr (acquires_are_cheap) return pointer;
  std::uintptr_t unknown = value;
  asm volatile("" : "+r"(unknown));
  return reinterpret_cast<const T*>(reinterpret_cast<const char*>(pointer) + (unknown ^ value));
}

}  // namespace baton
