// Reading method caches. dispatch/cache.h explains them, and the partners of these acquires.
#pragma once

#include "fast/objects.h"
#include "fast_sends.h"

namespace baton::fast {

struct Super {
  Object* receiver;
  Class* cls;
};

}  // namespace baton::fast

extern "C" {
void objc_msgSend();
baton::layout::Code objc_msg_lookup_super(baton::fast::Super*, baton::fast::Selector*);
}

namespace baton::fast {

BATON_FAST const layout::CacheEntry* first_entry(const Class* cls, Word key) {
  const Word offset = key & load_acquire(cls->mask);
  return reinterpret_cast<const layout::CacheEntry*>(
      reinterpret_cast<const char*>(load_acquire(cls->entries)) + offset);
}

// What to call for a message: its code if that is in the first place to look, or else `messenger`.
BATON_FAST layout::Code code_for(const Object* receiver, const Selector* selector,
                                 layout::Code messenger) {
  if (!is_readable(receiver)) [[unlikely]]
    return messenger;
  const Word key = key_of(selector);
  const layout::CacheEntry* entry = first_entry(isa_of(receiver), key);
  if (load_acquire(entry->key) != key) [[unlikely]]
    return messenger;
  return load_acquire(entry->code);
}

BATON_FAST layout::Code lookup_super(Super* super, Selector* selector) {
  if (super && selector && super->receiver && is_readable(super->cls)) [[likely]] {
    for (const layout::CacheEntry* entry = first_entry(super->cls, key_of(selector));; ++entry) {
      const Word key = load_acquire(entry->key);
      if (key == key_of(selector)) [[likely]]
        return load_acquire(entry->code);
      if (key <= layout::wrap_key) break;
    }
  }
  [[clang::musttail]] return objc_msg_lookup_super(super, selector);
}

BATON_FAST bool holds(Class* const* guard, Word mask, const Class* cls) {
  const char* place = reinterpret_cast<const char*>(guard) + (reinterpret_cast<Word>(cls) & mask);
  // Acquire, paired with the release in fill_send().
  return load_acquire(*reinterpret_cast<Class* const*>(place)) == cls;
}

}  // namespace baton::fast
