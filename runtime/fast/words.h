// Atomic access to words, without the C++ library.
#pragma once

#include <cstdint>

#include "../plain_loads.h"

#define BATON_FAST [[gnu::always_inline]] inline

namespace baton::fast {

// Where the processor orders every load, a volatile one will do, and LLVM folds it into its use.
template <typename Value>
BATON_FAST Value load_relaxed(const Value& place) {
  if constexpr (__is_class(Value)) {
    return __builtin_bit_cast(Value, load_relaxed(reinterpret_cast<const std::uintptr_t&>(place)));
  } else if constexpr (plain_loads_acquire) {
    return static_cast<const volatile Value&>(place);
  } else {
    return __atomic_load_n(&place, __ATOMIC_RELAXED);
  }
}

template <typename Value>
BATON_FAST Value load_acquire(const Value& place) {
  if constexpr (!plain_loads_acquire) return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
  const Value value = load_relaxed(place);
  __atomic_signal_fence(__ATOMIC_ACQUIRE);
  return value;
}

// A signal handler sees what came before this, if it sees anything that comes after.
BATON_FAST void order_for_handlers() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

// Hides that a function returns its argument, or its callers would save that rather than jump.
template <typename Value>
BATON_FAST Value* opaque(Value* value) {
  __asm__("" : "+r"(value));
  return value;
}

}  // namespace baton::fast
