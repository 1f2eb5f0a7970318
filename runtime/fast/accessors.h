// Atomic properties, for their object's owner. language/accessors.cpp has the protocol.
#pragma once

#include "fast/counting.h"

namespace baton::fast {

BATON_FAST Object** ivar_at(Object* holder, std::ptrdiff_t offset) {
  return reinterpret_cast<Object**>(reinterpret_cast<char*>(holder) + offset);
}

// Whether this thread's sequences may work on the object's properties. They test the class again.
BATON_FAST bool may_own(const Object* holder) {
  return host::Sequences::exist && is_readable(holder) && has_all(holder, flag::fast_owned);
}

// Leaves the value, retained, in `value`.
BATON_FAST bool try_get(Object* holder, std::ptrdiff_t offset, Object*& value) {
  if (!is_readable(holder)) [[unlikely]]
    return false;
  Object** ivar = ivar_at(holder, offset);
  value = owner_retain_through<flag::fast_owned>(count_word(holder), ivar);
  if (value) [[likely]]
    return true;
  if (!host::Sequences::exist) return false;
  // Acquire, paired with the unlocking in a setter.
  value = load_acquire(*ivar);
  return !value || is_small(value);
}

// Swaps the ivar with `value`, for a holder that may_own().
BATON_FAST bool try_exchange(Object* holder, std::ptrdiff_t offset, Object*& value) {
  if (!count_word(holder).exchange_in<offsetof(Class, flags), flag::fast_owned>(
          host::sequences(), *ivar_at(holder, offset), value)) [[unlikely]]
    return false;
  // A stranger that could not stop this sequence may be using the old value, which so must stay.
  if (host::is_barrier_lost()) [[unlikely]]
    value = nullptr;
  return true;
}

}  // namespace baton::fast
