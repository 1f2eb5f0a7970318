// From an object to its class.
#pragma once

#include <cstdint>

#include "abi/class.h"
#include "abi/messengers.h"
#include "support/atomic_word.h"
#include "support/locks.h"

namespace baton {

inline std::uintptr_t small_object_tag(const void* object) {
  return reinterpret_cast<std::uintptr_t>(object) & OBJC_SMALL_OBJECT_MASK;
}

// Neither nil nor a small object.
inline bool is_in_memory(const void* object) { return small_object_tag(object) == 0 && object; }

// Relaxed: object_setClass() may race, and either class will do.
inline Class isa_of(id object) { return atomic_word::load_relaxed(object->isa); }

// The class whose methods a message finds, hidden or not. Null for nil or an unregistered tag.
inline Class dispatch_class(id object) {
  return is_in_memory(object) ? isa_of(object)
                              : baton_small_object_classes[small_object_tag(object)];
}

// The same, laid out for a receiver that is in memory.
[[gnu::always_inline]] inline Class likely_class(id object) {
  if (small_object_tag(object) != 0) [[unlikely]]
    return baton_small_object_classes[small_object_tag(object)];
  if (!object) [[unlikely]]
    return nullptr;
  return isa_of(object);
}

inline Class visible_class(Class cls) {
  while (cls && cls->has(class_flag::hidden)) cls = cls->superclass;
  return cls;
}

inline id as_object(Class cls) { return reinterpret_cast<id>(cls); }

// Set if the class may be a hidden one. object_setClass() may meet garbage for an isa, so it cannot
// read that. Relaxed: an object gets its hidden class before another thread can rely on it.
inline std::atomic<bool>& hidden_filter_for(Class isa) {
  constexpr std::size_t size = 8192;
  static constinit std::atomic<bool> filter[size];
  return filter[stripe_of<size>(isa)];
}

}  // namespace baton
