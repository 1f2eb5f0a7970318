// The fast paths that run outside the runtime's library: in the near library, and in whatever the
// plugin compiles. They know only abi/fast_layout.h. Each does what the runtime's function of the
// same purpose would, or else changes nothing and jumps to that.
#pragma once

#include "abi/fast_layout.h"
#include "fast.h"

#define BATON_FAST [[gnu::always_inline]] inline
// The runtime reads the code of whoever called, so it must be entered by a jump.
#define BATON_JUMP [[clang::musttail]] return

namespace baton::fast {

using layout::Class;
using layout::Object;
using layout::Selector;
using layout::Word;

// One for each image.
[[gnu::visibility("hidden")]] extern layout::Link link;

// Where the processor orders every load, a volatile one will do, and LLVM folds it into its use.
template <typename Value>
BATON_FAST Value load_relaxed(const Value& place) {
  if constexpr (port::orders_loads) return static_cast<const volatile Value&>(place);
  return __atomic_load_n(&place, __ATOMIC_RELAXED);
}
template <typename Value>
BATON_FAST Value load_acquire(const Value& place) {
  if constexpr (!port::orders_loads) return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
  const Value value = load_relaxed(place);
  __atomic_signal_fence(__ATOMIC_ACQUIRE);
  return value;
}

// Acquire, paired with the release in loader/fast_link.cpp: the link's other fields.
BATON_FAST Word gate() { return load_acquire(link.gate); }
BATON_FAST bool is_open() { return gate() == layout::small_object_bits; }

// For what is not nil: whether it lies in memory, and the link is open.
BATON_FAST bool may_read(const void* object) { return !(reinterpret_cast<Word>(object) & gate()); }
BATON_FAST bool is_readable(const void* object) { return object && may_read(object); }
BATON_FAST bool is_small(const void* object) {
  return reinterpret_cast<Word>(object) & layout::small_object_bits;
}

BATON_FAST port::Thread& this_thread() { return port::thread_at(link.thread_offset); }

BATON_FAST Class* isa_of(const Object* object) { return load_relaxed(object->isa); }
BATON_FAST Word flags_of(const Object* object) { return load_relaxed(isa_of(object)->flags); }
BATON_FAST bool has_all(const Object* object, Word flags) {
  return (flags_of(object) & flags) == flags;
}
BATON_FAST Word& word_of(Object* object) { return reinterpret_cast<Word*>(object)[-1]; }

// Hides that a function returns its argument, or its callers would save that rather than jump.
BATON_FAST Object* opaque(Object* object) {
  __asm__("" : "+r"(object));
  return object;
}

}  // namespace baton::fast
