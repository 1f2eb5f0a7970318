#include "lifetime/handoff.h"

#include <objc/objc-arc.h>

#include <algorithm>
#include <utility>

#include "dispatch/autorelease_wrappers.h"
#include "dispatch/lookup.h"
#include "lifetime/counting.h"
#include "lifetime/pool.h"
#include "lifetime/uncounted.h"
#include "support/options.h"

namespace baton {
namespace {

// Code that no sniffer accepts, for an autorelease that no claim may take.
alignas(4) constexpr std::uint8_t no_caller[4] = {};

[[gnu::noinline]] id retain_autorelease_slow(id object, Code caller, AutoreleaseKind kind) {
  return autorelease(retain(object), caller, kind);
}

[[gnu::always_inline]] inline id retain_autorelease(id object, Code caller, AutoreleaseKind kind) {
  if (!is_in_memory(object)) [[unlikely]]
    return object;
  if (!retain_for_return(object)) [[unlikely]]
    return retain_autorelease_slow(object, caller, kind);
  return push_entry(object, caller);
}

// The site of a shape that is not the usual one is noted this far beyond, where no call ends: even
// a Thumb address, which is odd, would then belong to a call that overlaps this one.
constexpr std::uintptr_t unusual_site_offset = 1;

Code code_of(id (*function)(id)) { return reinterpret_cast<Code>(function); }

// Whatever clears or replaces the top entry also resets the claim site.
[[gnu::always_inline]] inline bool take_entry(id object) {
  PoolState& pool = this_thread.pool;
  pool.claim_site = nullptr;
  if (pool.top[-1] != object) [[unlikely]]
    return false;
  --pool.top;
  return true;
}

// A function that ends in a jump to a claim returns to the claim site too. What it was passed is
// an argument, which its caller may go on using, so a claim must be what the caller itself called.
[[gnu::always_inline]] inline bool is_usual_claim(Code site, id (*claim)(id)) {
  return this_thread.pool.claim_site == site &&
         cpu::Callers::usually_leads_to(cpu::Callers::direct_target(site), code_of(claim));
}

[[gnu::always_inline]] inline bool may_be_claim(Code site) {
  return reinterpret_cast<std::uintptr_t>(this_thread.pool.claim_site) -
             reinterpret_cast<std::uintptr_t>(site) <=
         unusual_site_offset;
}

bool is_any_claim(Code site, const cpu::Callers::Registers& registers,
                  std::initializer_list<id (*)(id)> claims) {
  using cpu::Callers;
  PoolState& pool = this_thread.pool;
  const Code target = std::exchange(pool.claim_site, nullptr) == site
                          ? Callers::direct_target(site)
                          : Callers::target_of_next_call(pool.unusual_caller, registers);
  return std::ranges::any_of(claims, [&](auto claim) {
    return claim && Callers::leads_to(target, code_of(claim), registers);
  });
}

[[gnu::noinline]] id retain_unclaimed_slow(id object, Code site) {
  if (options.watch_pools) watch_declined_claim(object, site);
  return retain(object, site);
}

// For a claim that is not the usual one.
[[gnu::noinline]] id claimed(id object) {
  if (options.history_classes && object) watch_count(object, CountEvent::claim);
  return opaque(object);
}

// Code that has promised to claim, but has no open link, comes here for what it was handed.
[[gnu::always_inline]] inline id retain_unclaimed(id object, Code site) {
  if (this_thread.pool.handed == object) [[unlikely]]
    return claimed(std::exchange(this_thread.pool.handed, nullptr));
  if (!is_in_memory(object)) [[unlikely]]
    return object;
  if (!isa_of(object)->has(class_flag::fast_counted)) [[unlikely]]
    return retain_unclaimed_slow(object, site);
  CountWord& word = count_word(object);
  if (owner_retain(word)) [[likely]]
    return object;
  return retain_if_shared(word) ? object : retain_slow(object, nullptr);
}

// The claim is from the claim site, but of another object than the one that was returned.
[[gnu::noinline, gnu::cold]] id retain_substitute(id object, Code site) {
  return opaque(retain_unclaimed(object, site));
}

id autorelease_any(id object, Code caller) {
  if (must_send_autorelease(object)) return send<id, name_autorelease>(object);
  if (!make_room_in_pool()) {
    add_to_foundation_pool(object);
    return object;
  }
  if (options.history_classes) watch_count(object, CountEvent::autorelease);
  push_entry(object, caller);
  // Only an unusual claim has time to tell that it took the entry.
  if (BATON_SNIFF_CALLERS && options.history_classes && cpu::Sniffer::usual(caller))
    sniff_unusual(object, caller);
  return object;
}

}  // namespace

[[gnu::noinline]] id sniff_unusual(id object, Code caller) {
  PoolState& pool = this_thread.pool;
  if (cpu::Sniffer::leads_to_promise(caller)) {
    take_entry(object);
    return pool.handed = opaque(object);
  }
  const Code site = cpu::Sniffer::any(caller);
  pool.claim_site = site ? site + unusual_site_offset : nullptr;
  pool.unusual_caller = caller;
  return opaque(object);
}

[[gnu::noinline]] id autorelease_slow(id object, Code caller, AutoreleaseKind kind) {
  if (options.watch_lifetimes) watch_use(object, "autorelease");
  if (is_uncounted(object) && !heeds_release(object)) return object;
  if (!options.watch_pools) return autorelease_any(object, caller);
  settle_autorelease();
  const bool overridden = must_send_autorelease(object);
  id result = autorelease_any(object, caller);
  if (!overridden && this_thread.pool.handed == object) {
    watch_promised_return();
  } else {
    watch_autorelease(caller, kind, !overridden && !this_thread.heap->foundation_pools);
  }
  return result;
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
  // On i386 the epilogues have been followed already.
  if (BATON_SNIFF_CALLERS && caller == BATON_SITE() && !cpu::Sniffer::usual(caller) &&
      cpu::Callers::may_be_epilogue(caller)) [[unlikely]] {
    BATON_JUMP(baton_return_with_registers);
  }
  return autorelease(object, caller, AutoreleaseKind::returned);
}

id baton_finish_return(id object, Code site, const cpu::Callers::Registers* registers) {
  return autorelease(object, cpu::Callers::after_epilogues(site, *registers));
}

// Not a return, even when it is reached by a jump.
id objc_retainAutorelease(id object) {
  return retain_autorelease(object, no_caller, AutoreleaseKind::plain);
}

BATON_ENTRY(objc_retainAutoreleaseReturnValue) {
  return retain_autorelease(object, BATON_RECEIVER(), AutoreleaseKind::returned);
}

// A macro, because the jump must leave the exported function itself.
#define BATON_DEFINE_CLAIM(name)                                            \
  BATON_ENTRY(name) {                                                       \
    const Code site = BATON_SITE();                                         \
    if (is_usual_claim(site, name))                                         \
      return take_entry(object) ? object : retain_substitute(object, site); \
    if (!may_be_claim(site)) return retain_unclaimed(object, site);         \
    BATON_JUMP(baton_claim_with_registers);                                 \
  }
BATON_DEFINE_CLAIM(objc_retainAutoreleasedReturnValue)
BATON_DEFINE_CLAIM(objc_claimAutoreleasedReturnValue)

id baton_finish_claim(id object, Code site, const cpu::Callers::Registers* registers) {
  const bool claims = is_any_claim(
      site, *registers,
      {objc_retainAutoreleasedReturnValue, near_claim, objc_claimAutoreleasedReturnValue});
  return claims && take_entry(object) ? claimed(object) : retain_unclaimed(object, site);
}

BATON_ENTRY(objc_unsafeClaimAutoreleasedReturnValue) {
  const Code site = BATON_SITE();
  if (is_usual_claim(site, objc_unsafeClaimAutoreleasedReturnValue) && take_entry(object)) {
    release(object);
  } else if (may_be_claim(site)) {
    BATON_JUMP(baton_unsafe_claim_with_registers);
  }
  return object;
}

id baton_finish_unsafe_claim(id object, Code site, const cpu::Callers::Registers* registers) {
  const bool claims = is_any_claim(site, *registers, {objc_unsafeClaimAutoreleasedReturnValue});
  if (claims && take_entry(object)) release(claimed(object));
  return object;
}
