// Autoreleasing, and the return hand-off (docs/handoff.md).
//
// A returned object goes onto the pool like any other, so every observer finds it there and a wrong
// guess costs nothing. If the sniffer sees the caller about to pass it on, the callee also notes
// where that next call will return to. A claim that returns there, is given that very object, and
// is what that call went to, takes the entry back off. A caller that the plugin has compiled
// promises to claim, so what it gets is noted as `handed` and stays out of the pool.
//
// A signal handler may run between any two steps, and make hand-offs and claims of its own.
#pragma once

#include "../stack_pointer.h"
#include "fast/counting.h"

// This must be expanded in a function that its caller reaches by a call or a jump.
#define BATON_RETURN_ADDRESS() static_cast<const std::uint8_t*>(__builtin_return_address(0))

namespace baton::fast {

using host::Sniffer;
using Code = const std::uint8_t*;

// The site of a shape that is not the usual one is noted this far beyond, where no call ends: even
// a Thumb address, which is odd, would then belong to a call that overlaps this one.
inline constexpr Word unusual_site_offset = 1;

// For what is not nil. An object in its -dealloc is freed before any pool could release it.
BATON_FAST bool is_pooled(const Object* object) {
  return may_read(object) && has_all(object, flag::fast_pooled) &&
         load_relaxed(count_word(object)).is_live();
}

BATON_FAST bool has_room() { return host::pool().top != host::pool().page_end; }

// The page has room.
BATON_FAST void push_entry(Object* object, Code claim_site) {
  auto& pool = host::pool();
  Object** top = pool.top;
  pool.top = top + 1;
  order_for_handlers();
  *top = object;
  order_for_handlers();
  pool.claim_site = claim_site;
}

BATON_FAST bool try_push_entry(Object* object, Code claim_site) {
  if (!has_room()) [[unlikely]]
    return false;
  push_entry(object, claim_site);
  return true;
}

// For a caller that has promised. False if an interrupted claim has yet to take its object.
BATON_FAST bool try_hand(Object* object) {
  auto& pool = host::pool();
  if (pool.handed) [[unlikely]]
    return false;
  pool.handed = object;
  order_for_handlers();
  pool.handed_at = baton_stack_pointer;
  return true;
}

// Gives up a count of the object to `caller`, if that has the promise or the usual shape.
BATON_FAST bool try_hand_off(Object* object, Code caller) {
  if (Sniffer::is_promise(caller)) return try_hand(object);
  const Code site = Sniffer::usual(caller);
  return site && try_push_entry(object, site);
}

BATON_FAST bool try_autorelease_return(Object* object, Code caller) {
  return !object || (is_pooled(object) && try_hand_off(object, caller));
}

// The same for a caller that most likely makes no claim.
BATON_FAST bool try_autorelease(Object* object, Code caller) {
  if (!object) [[unlikely]]
    return true;
  if (!is_pooled(object)) [[unlikely]]
    return false;
  return Sniffer::might_match(caller) ? try_hand_off(object, caller)
                                      : try_push_entry(object, nullptr);
}

// For what is not nil, and is yet to be retained: that fails if it is dying.
BATON_FAST bool is_counted_and_pooled(const Object* object) {
  return may_read(object) && has_all(object, flag::fast_pooled);
}

// For such an object.
BATON_FAST bool try_retain_and_push(Object* object, Code claim_site) {
  if (!has_room() || !try_retain_word(count_word(object))) [[unlikely]]
    return false;
  push_entry(object, claim_site);
  return true;
}

// A caller that has promised to claim finds nothing handed, and retains for itself.
BATON_FAST bool try_retain_autorelease_return(Object* object, Code caller) {
  if (!object) [[unlikely]]
    return true;
  if (!is_counted_and_pooled(object)) [[unlikely]]
    return false;
  if (Sniffer::is_promise(caller)) return true;
  const Code site = Sniffer::usual(caller);
  return site && try_retain_and_push(object, site);
}

// The system's frame for a signal is larger than the first, so a handler's claim lies deeper than
// that below the hand-off, or on another stack. A claim that is refused retains, and what it leaves
// is released with the pool.
inline constexpr Word claim_below_handoff = 512;
inline constexpr Word claim_above_handoff = 2048;

BATON_FAST void forget_handed() {
  auto& pool = host::pool();
  pool.handed_at = 0;
  order_for_handlers();
  pool.handed = nullptr;
}

// For an object that is not nil: whether its count came with it.
BATON_FAST bool take_handed(const Object* object) {
  auto& pool = host::pool();
  if (pool.handed != object) return false;
  if (pool.handed_at - baton_stack_pointer + claim_above_handoff >
      claim_below_handoff + claim_above_handoff) [[unlikely]]
    return false;
  forget_handed();
  return true;
}

// Takes the top entry if that is the object, and `is_claim()` holds of the claim site. Whatever
// clears or replaces that entry also resets the site.
BATON_FAST bool take_entry(const Object* object, auto is_claim) {
  auto& pool = host::pool();
  Object** const top = pool.top;
  order_for_handlers();
  if (!is_claim()) return false;
  pool.claim_site = nullptr;
  order_for_handlers();
  // A handler that runs the same code may have been quicker.
  if (pool.top != top || top[-1] != object) [[unlikely]]
    return false;
  pool.top = top - 1;
  return true;
}

// A claim that is not from the claim site. With `AsUsual`, a shared count is left to another try
// where there are sequences.
template <bool AsUsual = false>
BATON_FAST bool try_retain_result(Object* object) {
  if (!object) [[unlikely]]
    return true;
  if (!is_counted(object)) [[unlikely]]
    return !AsUsual && is_small(object);
  constexpr bool only_as_owner = AsUsual && host::Sequences::exist;
  return take_handed(object) ||
         (only_as_owner ? owner_retain : try_retain_word)(count_word(object));
}

// 0 at the claim site, unusual_site_offset at an unusual one, and more elsewhere.
BATON_FAST Word distance_to_claim_site(Code site) {
  return reinterpret_cast<Word>(host::pool().claim_site) - reinterpret_cast<Word>(site);
}

// A function that ends in a jump to a claim returns to the claim site too. What it was passed is
// an argument, which its caller may go on using, so a claim must be what the caller itself called.
template <typename Callers>
BATON_FAST bool try_take_usual_entry(Object* object, Code site, Object* (*claim)(Object*)) {
  return take_entry(object, [=] {
    return distance_to_claim_site(site) == 0 &&
           Callers::usually_leads_to(Callers::direct_target(site), reinterpret_cast<Code>(claim));
  });
}

template <typename Callers>
BATON_FAST bool try_claim(Object* object, Code site, Object* (*claim)(Object*)) {
  // A synthesized getter hands nothing off.
  if (distance_to_claim_site(site) > unusual_site_offset) [[likely]]
    return try_retain_result(object);
  return try_take_usual_entry<Callers>(object, site, claim);
}

}  // namespace baton::fast
