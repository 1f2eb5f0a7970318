// Sends outside the runtime's library. The acquires of entries are paired as those in probe.h.
#pragma once

#include "fast/objects.h"
#include "fast/probe.h"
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

// What to call for a message: its code if that is in the first place to look, or else `messenger`.
BATON_FAST layout::Code code_for(const Object* receiver, const Selector* selector,
                                 layout::Code messenger) {
  if (!is_readable(receiver)) [[unlikely]]
    return messenger;
  const Word key = key_of(selector);
  const layout::CacheEntry* entry = first_entry(isa_of(receiver)->cache, key);
  if (load_acquire(entry->key) != key) [[unlikely]]
    return messenger;
  return load_acquire(entry->code);
}

BATON_FAST layout::Code lookup_super(Super* super, Selector* selector) {
  if (super && selector && super->receiver && is_readable(super->cls)) [[likely]] {
    const Word key = key_of(selector);
    Word found = 0;
    const layout::CacheEntry* entry = probe(super->cls->cache, key, 0, found);
    if (found == key) [[likely]]
      return load_acquire(entry->code);
  }
  [[clang::musttail]] return objc_msg_lookup_super(super, selector);
}

BATON_FAST bool holds(Class* const* guard, Word mask, const Class* cls) {
  const char* place = reinterpret_cast<const char*>(guard) + (reinterpret_cast<Word>(cls) & mask);
  // Acquire, paired with the release in fill_send().
  return load_acquire(*reinterpret_cast<Class* const*>(place)) == cls;
}

}  // namespace baton::fast
