// Atomic properties, for their object's owner. language/accessors.cpp has the protocol.
#pragma once

#include "fast/returns.h"

namespace baton::fast {

BATON_FAST Object** ivar_at(Object* holder, std::ptrdiff_t offset) {
  return reinterpret_cast<Object**>(reinterpret_cast<char*>(holder) + offset);
}

// Whether this thread's sequences may work on the object's properties. They test the class again.
BATON_FAST bool may_own(const Object* holder) {
  return host::Sequences::exist && is_readable(holder) && has_all(holder, flag::fast_owned);
}

// The value, retained, if it is an object that this thread owns like its holder.
BATON_FAST Object* try_get(Object* holder, std::ptrdiff_t offset) {
  if (!is_readable(holder)) [[unlikely]]
    return nullptr;
  return owner_retain_through<flag::fast_owned>(count_word(holder), ivar_at(holder, offset));
}

// Leaves the value in `value`, if that needs no retain.
BATON_FAST bool try_get_uncounted(Object* holder, std::ptrdiff_t offset, Object*& value) {
  if (!may_own(holder)) return false;
  // Acquire, paired with the unlocking in a setter.
  value = load_acquire(*ivar_at(holder, offset));
  return !value || is_small(value);
}

// Hands the value off, or leaves it to `autorelease`. All else is for `otherwise`.
BATON_FAST Object* get_atomically(Object* holder, std::ptrdiff_t offset, Code caller,
                                  auto autorelease, auto otherwise) {
  if (Object* value = try_get(holder, offset)) [[likely]] {
    if (has_all(value, flag::fast_pooled) && try_hand_off(value, caller)) [[likely]]
      return value;
    return autorelease(value);
  }
  Object* value = nullptr;
  return try_get_uncounted(holder, offset, value) ? value : otherwise();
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
