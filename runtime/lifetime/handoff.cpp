#include "lifetime/handoff.h"

#include <objc/objc-arc.h>

#include <algorithm>
#include <utility>

#include "dispatch/autorelease_wrappers.h"
#include "dispatch/lookup.h"
#include "lifetime/counting.h"
#include "lifetime/pool.h"
#include "lifetime/uncounted.h"
#include "lifetime/withdrawal.h"
#include "support/options.h"

namespace baton {
namespace {

using fast::Sniffer;

// Code that no sniffer accepts, for an autorelease that no claim may take.
alignas(4) constexpr std::uint8_t no_caller[4] = {};

[[gnu::noinline]] id retain_autorelease_slow(id object, Code caller, AutoreleaseKind kind) {
  return autorelease(retain(object), caller, kind);
}

bool may_be_claim(Code site) {
  return fast::distance_to_claim_site(site) <= fast::unusual_site_offset;
}

// As fast::try_take_usual_entry(), for every shape and stub.
bool take_any_entry(id object, Code site, const cpu::Callers::Registers& registers,
                    std::initializer_list<id (*)(id)> claims) {
  using cpu::Callers;
  return fast::take_entry(object, [&] {
    PoolState& pool = this_thread.pool;
    // A handler that replaces the caller also resets the site, so this order reads a pair.
    const Code caller = pool.unusual_caller;
    fast::order_for_handlers();
    const Code noted = std::exchange(pool.claim_site, nullptr);
    if (noted != site && noted != site + fast::unusual_site_offset) return false;
    const Code target = noted == site ? Callers::direct_target(site)
                                      : Callers::target_of_next_call(caller, registers);
    return std::ranges::any_of(claims, [&](auto claim) {
      return claim && Callers::leads_to(target, reinterpret_cast<Code>(claim), registers);
    });
  });
}

// For a claim that is not the usual one.
id claimed(id object) {
  if (options.history_classes) watch_count(object, CountEvent::claim);
  return opaque(object);
}

[[gnu::noinline]] id retain_unclaimed(id object, Code site) {
  if (!is_in_memory(object)) return object;
  if (fast::take_handed(object)) return claimed(object);
  if (options.watch_pools) watch_declined_claim(object, site);
  return retain(object, site);
}

// The page has room.
id push_for_any_caller(id object, Code caller) {
  if (options.no_handoff) caller = no_caller;
  // Only an unusual claim has time to tell a history that it took the entry.
  if (const Code site = Sniffer::usual(caller); site && !options.history_classes) {
    fast::push_entry(object, site);
  } else if (!Sniffer::might_match(caller)) {
    fast::push_entry(object, nullptr);
  } else if (!Sniffer::leads_to_promise(caller) || !fast::try_hand(object)) {
    PoolState& pool = this_thread.pool;
    const Code unusual_site = Sniffer::any(caller);
    pool.unusual_caller = caller;
    fast::push_entry(object, unusual_site ? unusual_site + fast::unusual_site_offset : nullptr);
    fast::order_for_handlers();
    // A handler may have made a hand-off of its own between the two.
    if (pool.unusual_caller != caller) pool.claim_site = nullptr;
  }
  return object;
}

id autorelease_any(id object, Code caller) {
  if (must_send_autorelease(object)) return send_autorelease(object);
  if (!is_uncounted(object) && has_dying_word(object)) return object;
  if (!make_room_in_pool()) {
    add_to_foundation_pool(object);
    return object;
  }
  if (!isa_of(object)->has(class_flag::counted)) note_pooled_self_counting();
  if (options.history_classes) watch_count(object, CountEvent::autorelease);
  return push_for_any_caller(object, caller);
}

bool may_pool_self_counting(id object) {
  using namespace class_flag;
  const std::uintptr_t flags = isa_of(object)->flags.load(std::memory_order_relaxed);
  return (flags & (plain_word | pooled | counted)) == (plain_word | pooled) &&
         !has_dying_word(object);
}

[[gnu::noinline]] id autorelease_with_care(id object, Code caller, AutoreleaseKind kind) {
  if (options.watch_lifetimes) watch_use(object, "autorelease");
  if (is_uncounted(object) && !heeds_release(object)) return object;
  if (!options.watch_pools) return autorelease_any(object, caller);
  settle_autorelease();
  const bool overridden = must_send_autorelease(object);
  if (!overridden && !is_uncounted(object) && has_dying_word(object)) return object;
  id result = autorelease_any(object, caller);
  if (!overridden && this_thread.pool.handed == object) {
    watch_promised_return();
  } else {
    watch_autorelease(caller, kind, !overridden && !this_thread.heap->foundation_pools);
  }
  return result;
}

}  // namespace

[[gnu::noinline]] id autorelease_slow(id object, Code caller, AutoreleaseKind kind) {
  if (fast::is_small(object)) return object;
  if (fast::has_room() && fast::is_pooled(object)) return push_for_any_caller(object, caller);
  if (!fast::has_room() || !may_pool_self_counting(object))
    return autorelease_with_care(object, caller, kind);
  note_pooled_self_counting();
  return push_for_any_caller(object, caller);
}

}  // namespace baton

using namespace baton;

// BATON_ENTRY(name) begins the exported `id name(id object)`. In its body BATON_SITE() is its
// return address, BATON_RECEIVER() is the code that gets its result, and BATON_JUMP(function)
// leaves for a function that must find the caller's return address and registers as they were.
#ifdef BATON_JUMP_WITH_RETURN_ADDRESS
#define BATON_ENTRY(name)                                                     \
  static id name##_body(id, Code);                                            \
  [[gnu::naked]] id name(id) { BATON_JUMP_WITH_RETURN_ADDRESS(name##_body); } \
  static id name##_body(id object, Code return_address)
#define BATON_SITE() return_address
#define BATON_RECEIVER() return_address
#define BATON_JUMP(function) \
  BATON_MUST_TAIL return reinterpret_cast<id (*)(id, Code)>(function)(object, return_address)
#else
#define BATON_ENTRY(name) id name(id object)
#define BATON_SITE() BATON_RETURN_ADDRESS()
#define BATON_RECEIVER() BATON_RESULT_RECEIVER()
#define BATON_JUMP(function) BATON_MUST_TAIL return function(object)
#endif

// Code without ARC returns an object by a tail call to this. ARC code never makes that call a tail
// call, as its object must stay in the pool, so only a real jump counts.
BATON_ENTRY(objc_autorelease) { return autorelease(object, BATON_SITE(), AutoreleaseKind::plain); }

BATON_ENTRY(objc_autoreleaseReturnValue) {
  const Code caller = BATON_RECEIVER();
  if (fast::try_autorelease_return(object, caller)) [[likely]]
    return object;
  // On i386 the epilogues have been followed already.
  if (BATON_SNIFF_CALLERS && caller == BATON_SITE() && !Sniffer::usual(caller) &&
      cpu::Callers::may_be_epilogue(caller)) [[unlikely]] {
    BATON_JUMP(baton_return_with_registers);
  }
  return autorelease_slow(object, caller, AutoreleaseKind::returned);
}

id baton_finish_return(id object, Code site, const cpu::Callers::Registers* registers) {
  return autorelease(object, cpu::Callers::after_epilogues(site, *registers));
}

// Not a return, even when it is reached by a jump.
id objc_retainAutorelease(id object) {
  if (!object ||
      (fast::is_counted_and_pooled(object) && fast::try_retain_and_push(object, nullptr)))
    return object;
  return retain_autorelease_slow(object, no_caller, AutoreleaseKind::plain);
}

BATON_ENTRY(objc_retainAutoreleaseReturnValue) {
  const Code caller = BATON_RECEIVER();
  if (fast::try_retain_autorelease_return(object, caller)) [[likely]]
    return object;
  return retain_autorelease_slow(object, caller, AutoreleaseKind::returned);
}

// A macro, because the jump must leave the exported function itself.
#define BATON_DEFINE_CLAIM(name)                                          \
  BATON_ENTRY(name) {                                                     \
    const Code site = BATON_SITE();                                       \
    if (fast::try_claim<cpu::Callers>(object, site, name)) return object; \
    if (!may_be_claim(site)) return retain_unclaimed(object, site);       \
    BATON_JUMP(baton_claim_with_registers);                               \
  }
BATON_DEFINE_CLAIM(objc_retainAutoreleasedReturnValue)
BATON_DEFINE_CLAIM(objc_claimAutoreleasedReturnValue)

id baton_finish_claim(id object, Code site, const cpu::Callers::Registers* registers) {
  const bool has_taken = take_any_entry(
      object, site, *registers,
      {objc_retainAutoreleasedReturnValue, near_claim, objc_claimAutoreleasedReturnValue});
  return has_taken ? claimed(object) : retain_unclaimed(object, site);
}

BATON_ENTRY(objc_unsafeClaimAutoreleasedReturnValue) {
  const Code site = BATON_SITE();
  if (fast::try_take_usual_entry<cpu::Callers>(object, site,
                                               objc_unsafeClaimAutoreleasedReturnValue)) {
    release(object);
  } else if (may_be_claim(site)) {
    BATON_JUMP(baton_unsafe_claim_with_registers);
  }
  return object;
}

id baton_finish_unsafe_claim(id object, Code site, const cpu::Callers::Registers* registers) {
  if (take_any_entry(object, site, *registers, {objc_unsafeClaimAutoreleasedReturnValue}))
    release(claimed(object));
  return object;
}
