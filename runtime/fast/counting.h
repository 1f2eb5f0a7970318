// Retain, release, strong stores and weak loads.
#pragma once

#include "fast/objects.h"

namespace baton::fast {

// Each of these does nothing and gives false unless this thread owns the word, the usual case
// holds, and nothing interrupts it.
BATON_FAST bool owner_retain(CountWord& word) { return word.retain_in(host::sequences()); }
// Not for the last release.
BATON_FAST bool owner_release(CountWord& word) { return word.release_in(host::sequences()); }
BATON_FAST bool owner_release_last(CountWord& word) {
  return word.release_last_in(host::sequences());
}

// Retains and gives the object in `place`, if this thread owns both that and `guard`. With a
// `GuardFlag`, that is the word of an object whose class must have it.
template <Word GuardFlag = 0>
BATON_FAST Object* owner_retain_through(const CountWord& guard, Object* const* place) {
  return static_cast<Object*>(
      guard.retain_through_in<offsetof(Class, flags), GuardFlag, flag::fast_loaded>(
          host::sequences(), place));
}

BATON_FAST Word& bits_of(CountWord& word) { return reinterpret_cast<Word&>(word); }

// The caller has a reference, so the word cannot be dying by the time of the addition.
BATON_FAST bool retain_if_shared(CountWord& word) {
  if (!load_relaxed(word).can_retain_shared()) [[unlikely]]
    return false;
  __atomic_fetch_add(&bits_of(word), CountWord::one, __ATOMIC_RELAXED);
  return true;
}

BATON_FAST bool try_retain_word(CountWord& word) {
  if (owner_retain(word)) [[likely]]
    return true;
  return retain_if_shared(word);
}

// For what is not nil.
BATON_FAST bool is_counted(const Object* object) {
  return may_read(object) && has_all(object, flag::fast_counted);
}

// `HasTried` is for a caller that has just tried as the owner.
template <bool HasTried = false>
BATON_FAST bool try_retain(Object* object) {
  if (!object) [[unlikely]]
    return true;
  if (is_counted(object) && (HasTried ? retain_if_shared : try_retain_word)(count_word(object)))
      [[likely]]
    return true;
  return is_small(object);
}

// A heap block is an object like any other.
BATON_FAST bool try_retain_block(Object* block) {
  return !block || (is_counted(block) && try_retain_word(count_word(block)));
}

// `word` is the object's, and dying.
BATON_FAST void deallocate(Object* object, CountWord word) {
  // Acquire, paired with the release in deallocate_slow(): +initialize came before.
  const auto dealloc = load_acquire(isa_of(object)->dealloc);
  if (!dealloc || word.has(CountWord::Mark::weak) || host::has_unmarked_entries()) [[unlikely]]
    return host::finish_release(object);
  dealloc(object, host::dealloc_selector());
}

// Even the only reference may be raced: a cache that does not own the object can try to retain it.
template <void (*Otherwise)(Object*), bool HasTried = false>
BATON_FAST void release(Object* object) {
  if (!object) [[unlikely]]
    return;
  if (is_counted(object)) [[likely]] {
    CountWord& word = count_word(object);
    if (!HasTried && word.release_in<false>(host::sequences())) [[likely]]
      return;
    if (!load_relaxed(word).is_shared()) [[likely]] {
      if (owner_release_last(word)) [[likely]]
        return deallocate(object, word);
    } else {
      // Release, paired with the acquire below on the thread that makes the last one.
      const auto old = __builtin_bit_cast(
          CountWord, __atomic_fetch_sub(&bits_of(word), CountWord::one, __ATOMIC_RELEASE));
      if (!old.minus_one().is_dying()) [[likely]]
        return;
      static_cast<void>(load_acquire(bits_of(word)));
      __atomic_store_n(&bits_of(word), __builtin_bit_cast(Word, old.dying()), __ATOMIC_RELAXED);
      return deallocate(object, old);
    }
  }
  if (!is_small(object)) Otherwise(object);
}

// Not for the last release.
BATON_FAST bool try_release_as_owner(Object* object) {
  return !object || (is_counted(object) && owner_release(count_word(object)));
}

// Puts `value`, retained, in place, and leaves what was there in `old`.
BATON_FAST bool try_store(Object** place, Object* value, Object*& old) {
  if (!place || !try_retain(value)) [[unlikely]]
    return false;
  old = *place;
  *place = value;
  return true;
}

// Keeps store_strong() without a stack frame.
template <void (*Otherwise)(Object*)>
[[gnu::noinline]] Object* release_and_return(Object* old, Object* value) {
  release<Otherwise>(old);
  return opaque(value);
}

template <Object* (*StoreOtherwise)(Object**, Object*), void (*ReleaseOtherwise)(Object*)>
BATON_FAST Object* store_strong(Object** place, Object* value) {
  Object* old = nullptr;
  if (!try_store(place, value, old)) [[unlikely]]
    return StoreOtherwise(place, value);
  return try_release_as_owner(old) ? value : release_and_return<ReleaseOtherwise>(old, value);
}

template <Object* (*Otherwise)(Object**)>
BATON_FAST Object* load_weak(Object** place) {
  // Acquire, paired with the releases that store records in variables: the record's fields are set.
  Object* value = place ? load_acquire(*place) : nullptr;
  if (!value) [[unlikely]]
    return value;
  if (may_read(value) && isa_of(value) == host::weak_marker()) [[likely]] {
    const auto* record = reinterpret_cast<const layout::WeakRecord*>(value);
    if (Object* object = owner_retain_through(record->references, &record->object)) [[likely]]
      return object;
  }
  return Otherwise(place);
}

}  // namespace baton::fast
