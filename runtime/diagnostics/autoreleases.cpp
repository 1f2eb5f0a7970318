#include "diagnostics/autoreleases.h"

#include <algorithm>
#include <utility>

#include "classes/objects.h"
#include "diagnostics/handoff_stats.h"
#include "diagnostics/ranking.h"
#include "diagnostics/traces.h"
#include "lifetime/pool.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/seams.h"
#include "support/watch.h"

namespace baton {
namespace {

// The top entry of the pool, while a claim may still take it.
struct Unsettled {
  const void* caller = nullptr;  // Null if there is no such entry.
  std::size_t entry_count = 0;
  const Trace* without_pool = nullptr;
  AutoreleaseKind kind = AutoreleaseKind::plain;
};

BATON_THREAD_LOCAL Unsettled unsettled;
BATON_THREAD_LOCAL bool asking_foundation = false;

// Relaxed, as they guard nothing.
constinit std::atomic<std::size_t> highwater{0};
constinit std::atomic<std::size_t> reported_highwater{0};

void raise_highwater(std::size_t count) {
  std::size_t seen = highwater.load(std::memory_order_relaxed);
  while (seen < count && !highwater.compare_exchange_weak(seen, count, std::memory_order_relaxed)) {
  }
}

// After -emptyPool a frame is closed but its pool is still in use, which only Foundation knows.
bool foundation_has_pool() {
  id cls = as_object(objc_lookUpClass("NSAutoreleasePool"));
  SEL selector = sel_registerName("currentPool");
  if (!class_respondsToSelector(object_getClass(cls), selector)) return false;
  asking_foundation = true;
  const ScopeExit finisher([] { asking_foundation = false; });
  return reinterpret_cast<id (*)(id, SEL)>(objc_msg_lookup(cls, selector))(cls, selector);
}

bool has_open_pool() {
  const PoolState& pool = this_thread.pool;
  return std::any_of(pool.frames_begin + 1, pool.frame + 1,
                     [](const PoolFrame& frame) { return frame.open; });
}

void report_missing_pool(const Trace& trace) {
  const PoolState& pool = this_thread.pool;
  id object = pool.top[-1];
  if (pool.frame != pool.frames_begin && foundation_has_pool()) return;
  warn("MISSING POOLS: %p, of class %s, is autoreleased with no pool in place",
       static_cast<void*>(object), object_getClassName(object));
  print_frames(trace);
}

}  // namespace

void settle_autorelease() {
  const Unsettled entry = std::exchange(unsettled, {});
  if (!entry.caller) return;
  if (pooled_object_count() < entry.entry_count) {
    if (options.print_handoff_stats) count_handoff();
    return;
  }
  raise_highwater(entry.entry_count);
  if (options.print_handoff_stats && entry.kind == AutoreleaseKind::returned) {
    count_missed_handoff(entry.caller);
  }
  if (entry.without_pool) report_missing_pool(*entry.without_pool);
}

void watch_autorelease(const void* caller, AutoreleaseKind kind, bool pooled) {
  if (!pooled) {
    if (options.print_handoff_stats && kind == AutoreleaseKind::returned) {
      count_missed_handoff(caller);
    }
    return;
  }
  const bool lacks_pool = options.debug_missing_pools && !asking_foundation && !has_open_pool();
  unsettled = {caller, pooled_object_count(), lacks_pool ? &record_trace() : nullptr, kind};
  if (!this_thread.pool.claim_site) settle_autorelease();
}

void watch_drain() {
  settle_autorelease();
  if (!options.print_pool_highwater) return;
  // Only clear rises, so that a slowly growing pool does not flood the log.
  constexpr std::size_t least_rise = 256;
  const std::size_t count = pooled_object_count();
  const std::size_t reported = reported_highwater.load(std::memory_order_relaxed);
  if (count < reported + std::max(least_rise, reported / 2)) return;
  reported_highwater.store(count, std::memory_order_relaxed);
  warn("POOL HIGHWATER: a new mark of %zu pending releases, at the end of this pool:", count);
  print_backtrace();
}

void print_pool_highwater() {
  const std::size_t count = highwater.load(std::memory_order_relaxed);
  warn("POOL HIGHWATER: at most %zu pending release%s in one thread", count, plural(count));
}

}  // namespace baton
