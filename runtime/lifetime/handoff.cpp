#include "lifetime/handoff.h"

#include <objc/objc-arc.h>

#include <utility>

#include "dispatch/lookup.h"
#include "lifetime/counting.h"
#include "lifetime/pool.h"
#include "lifetime/traits.h"
#include "support/options.h"
#include "support/scope_exit.h"
#include "support/seams.h"

namespace baton {
namespace {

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

// Whatever clears or replaces the top entry also resets the claim site.
[[gnu::always_inline]] inline bool claim(id object, Code caller) {
  PoolState& pool = this_thread.pool;
  if (pool.claim_site != caller) return false;
  pool.claim_site = nullptr;
  if (pool.top[-1] != object) [[unlikely]]
    return false;
  --pool.top;
  return true;
}

bool must_send_autorelease(id object, std::uintptr_t flags) {
  return !(flags & class_flag::pooled) && this_thread.pool.in_autorelease_override != object;
}

id autorelease_any(id object, Code caller) {
  const std::uintptr_t flags = traits_of(isa_of(object));
  if (flags & class_flag::immortal) return object;
  if (must_send_autorelease(object, flags)) return send_autorelease_override(object);
  if (make_room_in_pool()) return push_entry(object, caller);
  add_to_foundation_pool(object);
  return object;
}

}  // namespace

[[gnu::noinline]] id sniff_unusual(id object, Code caller) {
  this_thread.pool.claim_site = cpu::Sniffer::any(caller);
  return opaque(object);
}

[[gnu::noinline]] id autorelease_slow(id object, Code caller, AutoreleaseKind kind) {
  if (options.watch_lifetimes) watch_use(object, "autorelease");
  if (!options.watch_pools || isa_of(object)->has(class_flag::immortal)) {
    return autorelease_any(object, caller);
  }
  settle_autorelease();
  const bool overridden = must_send_autorelease(object, traits_of(isa_of(object)));
  id result = autorelease_any(object, caller);
  watch_autorelease(caller, kind, !overridden && !this_thread.pool.foundation_pools);
  return result;
}

id send_autorelease_override(id object) {
  id& current = this_thread.pool.in_autorelease_override;
  const ScopeExit restorer([&current, outer = std::exchange(current, object)] { current = outer; });
  SEL selector = &known_selector<name_autorelease>;
  IMP imp = lookup_method(dispatch_class(object), selector);
  return imp ? reinterpret_cast<id (*)(id, SEL)>(imp)(object, selector) : objc_autorelease(object);
}

}  // namespace baton

using namespace baton;

// Sniffs too: code without ARC returns an object by a tail call to this.
id objc_autorelease(id object) {
  return autorelease(object, BATON_RESULT_RECEIVER(), AutoreleaseKind::plain);
}

id objc_autoreleaseReturnValue(id object) {
  return autorelease(object, BATON_RESULT_RECEIVER(), AutoreleaseKind::returned);
}

id objc_retainAutorelease(id object) {
  return retain_autorelease(object, BATON_RESULT_RECEIVER(), AutoreleaseKind::plain);
}

id objc_retainAutoreleaseReturnValue(id object) {
  return retain_autorelease(object, BATON_RESULT_RECEIVER(), AutoreleaseKind::returned);
}

id objc_retainAutoreleasedReturnValue(id object) {
  return claim(object, BATON_RETURN_ADDRESS()) ? object : retain(object);
}

id objc_claimAutoreleasedReturnValue(id object) {
  return claim(object, BATON_RETURN_ADDRESS()) ? object : retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
  if (claim(object, BATON_RETURN_ADDRESS())) release(object);
  return object;
}
