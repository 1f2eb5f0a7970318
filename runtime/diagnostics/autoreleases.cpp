#include "diagnostics/autoreleases.h"

#include <algorithm>
#include <utility>

#include "classes/objects.h"
#include "diagnostics/handoff_stats.h"
#include "diagnostics/ranking.h"
#include "diagnostics/traces.h"
#include "dispatch/lookup.h"
#include "lifetime/pool.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/seams.h"
#include "support/watch.h"

namespace baton {
namespace {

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
  if (!has_method(object_getClass(cls), selector)) return false;
  bool& asking = thread_heap().asking_foundation;
  asking = true;
  const ScopeExit finisher([&asking] { asking = false; });
  return send<id>(cls, selector);
}

bool has_open_pool() {
  const PoolState& pool = this_thread.pool;
  return std::any_of(this_thread.heap->frames_begin + 1, pool.frame + 1,
                     [](const PoolFrame& frame) { return frame.open; });
}

void report_missing_pool(const Trace& trace) {
  const PoolState& pool = this_thread.pool;
  id object = pool.top[-1];
  if (pool.frame != this_thread.heap->frames_begin && foundation_has_pool()) return;
  warn("MISSING POOLS: %p, of class %s, is autoreleased with no pool in place",
       static_cast<void*>(object), object_getClassName(object));
  print_frames(trace);
}

}  // namespace

void settle_autorelease() {
  ThreadHeap& heap = *this_thread.heap;
  if (!heap.unsettled.caller) return;
  const WatchedAutorelease entry = std::exchange(heap.unsettled, {});
  if (pooled_object_count() < entry.entry_count) {
    if (options.print_handoff_stats) count_handoff();
    return;
  }
  raise_highwater(entry.entry_count);
  heap.doubtful_entry_count = entry.is_return ? 0 : entry.entry_count;
  if (options.print_handoff_stats && entry.is_return) count_missed_handoff(entry.caller);
  if (entry.trace_without_pool)
    report_missing_pool(*static_cast<const Trace*>(entry.trace_without_pool));
}

void watch_autorelease(const void* caller, AutoreleaseKind kind, bool pooled) {
  if (!pooled) {
    if (options.print_handoff_stats && kind == AutoreleaseKind::returned) {
      count_missed_handoff(caller);
    }
    return;
  }
  ThreadHeap& heap = thread_heap();
  const bool lacks_pool =
      options.debug_missing_pools && !heap.asking_foundation && !has_open_pool();
  heap.unsettled = {caller, pooled_object_count(), lacks_pool ? &record_trace() : nullptr,
                    kind == AutoreleaseKind::returned};
  if (!this_thread.pool.claim_site) settle_autorelease();
}

void watch_promised_return() {
  if (options.print_handoff_stats) count_handoff();
}

void watch_declined_claim(id object, const void* site) {
  settle_autorelease();
  std::size_t& doubtful_entry_count = this_thread.heap->doubtful_entry_count;
  if (!options.print_handoff_stats || doubtful_entry_count == 0 ||
      pooled_object_count() != doubtful_entry_count || this_thread.pool.top[-1] != object) {
    return;
  }
  doubtful_entry_count = 0;
  count_missed_handoff(site);
}

void watch_drain() {
  settle_autorelease();
  thread_heap().doubtful_entry_count = 0;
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
