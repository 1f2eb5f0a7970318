// Atomic properties, for their object's owner. language/accessors.cpp has the protocol.
#pragma once

#include "fast/returns.h"

extern "C" {
baton::fast::Object* objc_getProperty(baton::fast::Object*, baton::fast::Selector*, std::ptrdiff_t,
                                      bool);
void objc_setProperty_atomic(baton::fast::Object*, baton::fast::Selector*, baton::fast::Object*,
                             std::ptrdiff_t);
}

namespace baton::fast {

BATON_FAST Object** ivar_at(Object* holder, std::ptrdiff_t offset) {
  return reinterpret_cast<Object**>(reinterpret_cast<char*>(holder) + offset);
}

BATON_FAST bool may_own(const Object* holder) {
  return is_readable(holder) && has_all(holder, flag::plain_word | flag::ownable);
}

// Leaves the value, retained, in `value`. False if the runtime must do it.
BATON_FAST bool try_get(Object* holder, std::ptrdiff_t offset, Object*& value) {
  if (!may_own(holder)) [[unlikely]]
    return false;
  Object** ivar = ivar_at(holder, offset);
  value = owner_retain_through(word_of(holder), ivar);
  if (value) [[likely]]
    return true;
  // Acquire, paired with the unlocking in a setter.
  value = load_acquire(*ivar);
  return !value || is_small(value);
}

BATON_FAST Object* get_property(Object* holder, Selector* selector, std::ptrdiff_t offset,
                                bool atomic, Code caller) {
  Object* value = nullptr;
  if (atomic && try_get(holder, offset, value)) [[likely]]
    return autorelease_return(value, caller);
  return objc_getProperty(holder, selector, offset, atomic);
}

// `Release` is a function, not its inlined code.
template <void (*Release)(Object*)>
[[gnu::noinline, gnu::cold]] void set_retained(Object* holder, Selector* selector, Object* value,
                                               std::ptrdiff_t offset) {
  objc_setProperty_atomic(holder, selector, value, offset);
  Release(value);
}

template <void (*Release)(Object*)>
BATON_FAST void set_property(Object* holder, Selector* selector, Object* value,
                             std::ptrdiff_t offset) {
  // Only a hint, which spares other threads a needless retain.
  const bool seems_owned =
      may_own(holder) && load_relaxed(word_of(holder)) - this_thread().tag < count::biased_limit;
  Object* exchanged = nullptr;
  if (!seems_owned || !try_store(&exchanged, value)) [[unlikely]]
    return objc_setProperty_atomic(holder, selector, value, offset);
  if (!Sequences::exchange_if_below<count::biased_limit>(
          word_of(holder), *ivar_at(holder, offset), exchanged, tag_offset(), link.sequence_offset))
      [[unlikely]] {
    return set_retained<Release>(holder, selector, value, offset);
  }
  Release(exchanged);
}

}  // namespace baton::fast
