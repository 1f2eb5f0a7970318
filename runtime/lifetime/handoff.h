// Autoreleasing, and the return hand-off (docs/handoff.md).
//
// A returned object goes onto the pool like any other, so every observer finds it there and a wrong
// guess costs nothing. If the sniffer sees the caller about to pass it on, the callee also notes
// where that next call will return to. A claim that returns there, is given that very object, and
// is what that call went to, takes the entry back off. A caller that the plugin has compiled
// promises to claim, so what it gets is noted as `handed` and stays out of the pool.
#pragma once

#include "classes/objects.h"
#include "cpu.h"
#include "lifetime/counting.h"
#include "support/watch.h"

// This must be expanded in the exported function itself.
#define BATON_RESULT_RECEIVER()                                                                   \
  (BATON_SNIFF_CALLERS ? cpu::result_receiver(BATON_RETURN_ADDRESS(), __builtin_frame_address(0)) \
                       : BATON_RETURN_ADDRESS())

namespace baton {

// The twin of objc_retainAutoreleasedReturnValue() in the near library, if that is in use.
inline constinit id (*near_claim)(id) = nullptr;

// Both return `object`, so that they can be tail calls.
id sniff_unusual(id object, Code caller);
id autorelease_slow(id object, Code caller, AutoreleaseKind kind);

// The page has room.
[[gnu::always_inline]] inline id push_entry(id object, Code caller) {
  PoolState& pool = this_thread.pool;
  *pool.top++ = object;
  if (!BATON_SNIFF_CALLERS) return object;
  const Code claim_site = cpu::Sniffer::usual(caller);
  if (!claim_site && cpu::Sniffer::might_match(caller)) [[unlikely]]
    return sniff_unusual(object, caller);
  pool.claim_site = claim_site;
  return object;
}

// Retains the object if that is quick and push_entry() may follow.
[[gnu::always_inline]] inline bool retain_for_return(id object) {
  constexpr std::uintptr_t fast = class_flag::fast_counted | class_flag::fast_pooled;
  const PoolState& pool = this_thread.pool;
  CountWord& word = count_word(object);
  return (isa_of(object)->flags.load(std::memory_order_relaxed) & fast) == fast &&
         pool.top != pool.page_end && (owner_retain(word) || retain_if_shared(word));
}

[[gnu::always_inline]] inline id autorelease(id object, Code caller,
                                             AutoreleaseKind kind = AutoreleaseKind::returned) {
  if (!is_in_memory(object)) [[unlikely]]
    return object;
  const PoolState& pool = this_thread.pool;
  if (!isa_of(object)->has(class_flag::fast_pooled) || pool.top == pool.page_end) [[unlikely]]
    return autorelease_slow(object, caller, kind);
  return push_entry(object, caller);
}

}  // namespace baton
