// Retain, release, strong stores and weak loads.
#pragma once

#include "fast/link.h"

extern "C" {
baton::fast::Object* objc_retain(baton::fast::Object*);
void objc_release(baton::fast::Object*);
baton::fast::Object* objc_storeStrong(baton::fast::Object**, baton::fast::Object*);
baton::fast::Object* objc_retainBlock(baton::fast::Object*);
baton::fast::Object* objc_loadWeakRetained(baton::fast::Object**);
}

namespace baton::fast {

using port::Sequences;
namespace count = layout::count;
namespace flag = layout::flag;

BATON_FAST std::ptrdiff_t tag_offset() {
  return link.thread_offset + std::ptrdiff_t{offsetof(layout::Thread, tag)};
}

// lifetime/count_word.h and lifetime/counting.cpp explain each of these, and its ordering.

BATON_FAST bool owner_retain(Word& word) {
  return Sequences::add_if_between<0, count::biased_limit - count::one, count::one>(
      word, tag_offset(), link.sequence_offset);
}

BATON_FAST bool owner_release(Word& word) {
  return Sequences::add_if_between<count::one, count::biased_limit, -std::intptr_t{count::one}>(
      word, tag_offset(), link.sequence_offset);
}

BATON_FAST bool owner_release_last(Word& word) {
  return Sequences::rebase_if_below<count::one>(word, count::dying_pattern, tag_offset(),
                                                link.sequence_offset);
}

BATON_FAST Object* owner_retain_through(const Word& guard, Object* const* place) {
  return static_cast<Object*>(
      Sequences::add_through<count::biased_limit - count::one, count::one, offsetof(Class, flags),
                             flag::fast_loaded>(guard, place, tag_offset(), link.sequence_offset));
}

BATON_FAST bool retain_if_shared(Word& word) {
  if (load_relaxed(word) >= count::shared_limit) [[unlikely]]
    return false;
  __atomic_fetch_add(&word, count::one, __ATOMIC_RELAXED);
  return true;
}

BATON_FAST bool retain_word(Word& word) {
  if (owner_retain(word)) [[likely]]
    return true;
  return retain_if_shared(word);
}

// For what is not nil.
BATON_FAST bool is_counted(const Object* object) {
  return may_read(object) && has_all(object, flag::fast_counted);
}

// In these two, `HasTried` is for a caller that has just tried as the owner.
template <bool HasTried = false>
BATON_FAST Object* retain(Object* object) {
  if (!object) [[unlikely]]
    return object;
  if (is_counted(object) && (HasTried ? retain_if_shared : retain_word)(word_of(object))) [[likely]]
    return object;
  if (is_small(object)) return object;
  BATON_JUMP objc_retain(object);
}

// A heap block is an object like any other.
BATON_FAST Object* retain_block(Object* block) {
  if (!block || (is_counted(block) && retain_word(word_of(block)))) return block;
  BATON_JUMP objc_retainBlock(block);
}

// `word` is the object's, and dying.
BATON_FAST void deallocate(Object* object, Word word) {
  // Acquire, paired with the release in deallocate_slow().
  const auto dealloc = load_acquire(isa_of(object)->dealloc);
  if (!dealloc || (word & count::weak_mark) || load_relaxed(*link.unmarked_entries)) [[unlikely]]
    return link.finish_release(object);
  dealloc(object, link.dealloc);
}

template <bool HasTried = false>
BATON_FAST void release(Object* object) {
  if (!object) [[unlikely]]
    return;
  if (is_counted(object)) [[likely]] {
    Word& word = word_of(object);
    if (!HasTried && owner_release(word)) [[likely]]
      return;
    if (load_relaxed(word) >= count::biased_form) [[likely]] {
      if (owner_release_last(word)) [[likely]]
        return deallocate(object, word);
    } else {
      const Word old = __atomic_fetch_sub(&word, count::one, __ATOMIC_RELEASE);
      if (old >= count::one) [[likely]]
        return;
      static_cast<void>(load_acquire(word));
      __atomic_store_n(&word, old | count::dying_pattern, __ATOMIC_RELAXED);
      return deallocate(object, old);
    }
  }
  if (is_small(object)) return;
  BATON_JUMP objc_release(object);
}

// Puts a retained value in place, unless only the runtime can retain it.
BATON_FAST bool try_store(Object** place, Object* value) {
  if (!place || (value && !is_small(value) && !(is_counted(value) && retain_word(word_of(value)))))
      [[unlikely]]
    return false;
  *place = value;
  return true;
}

BATON_FAST Object* try_load_weak(Object* value) {
  if (!may_read(value) || isa_of(value) != link.weak_marker) [[unlikely]]
    return nullptr;
  const auto* record = reinterpret_cast<const layout::WeakRecord*>(value);
  return owner_retain_through(record->references, &record->object);
}

BATON_FAST Object* load_weak(Object** place) {
  if (place) [[likely]] {
    // Acquire, paired with the releases that store records in variables.
    Object* value = load_acquire(*place);
    if (!value) return value;
    if (Object* object = try_load_weak(value)) [[likely]]
      return object;
  }
  BATON_JUMP objc_loadWeakRetained(place);
}

}  // namespace baton::fast
