// The rows that run once: bytes for each thing made, time as their number grows, and the cliffs.
#include <benchmark/benchmark.h>
#include <malloc.h>
#include <sys/prctl.h>

#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "cliffs.h"
#include "rows.h"
#include "workloads.h"

namespace baton::bench {
namespace {

using Slots = std::vector<void*>;

// Counts touched pages, so it sees a runtime's own arenas as well as malloc's. The figure in
// /proc/self/statm would be quicker to read, but it lags.
double resident_bytes() {
  std::ifstream rollup("/proc/self/smaps_rollup");
  for (std::string word; rollup >> word;) {
    double kilobytes = 0;
    if (word == "Anonymous:" && rollup >> kilobytes) return kilobytes * 1024;
  }
  throw std::runtime_error("cannot read /proc/self/smaps_rollup");
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

template <typename Add>
double bytes_each(Add add, Slots& slots) {
  const double before = resident_bytes();
  add(slots.data(), slots.size());
  return (resident_bytes() - before) / static_cast<double>(slots.size());
}

double class_bytes() {
  prepare_selectors();
  Slots classes(2'000);
  return bytes_each(add_classes, classes);
}

template <auto add_state>
double object_state_bytes() {
  Slots objects(20'000);
  add_objects(objects.data(), objects.size());
  return bytes_each(add_state, objects);
}

double object_overhead_bytes() {
  Slots objects(1'000'000);
  Slots blocks(objects.size());
  const double object_bytes = bytes_each(add_objects, objects);
  return object_bytes - bytes_each(add_plain_blocks, blocks);
}

// What the runtime still holds of malloc's memory once a million objects have come and gone.
double cached_bytes() {
  Slots objects(1'000'000);
  const auto before = static_cast<double>(mallinfo2().uordblks);
  add_objects(objects.data(), objects.size());
  release_objects(objects.data(), objects.size());
  return static_cast<double>(mallinfo2().uordblks) - before;
}

void register_memory_row(const char* name, double (*measure)()) {
  benchmark::RegisterBenchmark(name, [measure](benchmark::State& state) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // Huge pages would round the figure up.
    while (state.KeepRunning()) state.counters["bytes"] = measure();
  })->Iterations(1);
}

void register_cliff_row(const char* name, double (*measure)()) {
  benchmark::RegisterBenchmark(name, [measure](benchmark::State& state) {
    while (state.KeepRunning()) state.counters["nanoseconds"] = measure();
  })->Iterations(1);
}

// Registers NAME/small and NAME/large, the second with ten times as many things.
void register_scale_row(const std::string& name, void (*work)(void**, size_t), size_t small) {
  auto run = [work](benchmark::State& state, size_t count) {
    prepare_selectors();
    Slots slots(count);
    while (state.KeepRunning()) work(slots.data(), count);
  };
  benchmark::RegisterBenchmark((name + "/small").c_str(), run, small)->Iterations(1);
  benchmark::RegisterBenchmark((name + "/large").c_str(), run, 10 * small)->Iterations(1);
}

}  // namespace

void register_size_rows() {
  register_memory_row("class-memory", class_bytes);
  register_memory_row("lock-memory", object_state_bytes<add_locks>);
  register_memory_row("association-memory", object_state_bytes<add_associations>);
  register_memory_row("object-overhead", object_overhead_bytes);
  register_memory_row("cache-memory", cached_bytes);
  register_scale_row("class-scale", add_classes, 1'000);
  register_scale_row("selector-scale", add_selectors, 20'000);
  register_scale_row("weak-scale", cycle_weak_references, 50'000);
  register_scale_row("pool-scale", cycle_pool_entries, 100'000);
  register_cliff_row("cliff-introspected", time_introspected_sends);
  register_cliff_row("cliff-overlapping", time_overlapping_sends);
  register_cliff_row("cliff-autorelease", time_overridden_autorelease);
  register_cliff_row("cliff-forwarded", time_forwarded_sends);
  register_cliff_row("cliff-initialize", time_sends_in_initialize);
  register_cliff_row("cliff-class-lookup", time_class_lookup_beside_readers);
  register_cliff_row("cliff-swizzle", time_leaf_swizzle);
  register_cliff_row("cliff-contended", time_contended_monitor);
  register_cliff_row("cliff-held", time_held_monitors);
  register_cliff_row("cliff-weak", time_weak_referents);
  register_cliff_row("cliff-throw", time_throw_and_catch);
  register_memory_row("cliff-worst-cache", [] { return bytes_of_worst_cache(heap_bytes); });
  register_memory_row("cliff-failed-responds",
                      [] { return bytes_of_failed_questions(resident_bytes); });
  register_memory_row("cliff-idle-threads", [] { return bytes_of_idle_threads(resident_bytes); });
  register_memory_row("cliff-inherited", [] { return bytes_of_inherited_sends(resident_bytes); });
}

}  // namespace baton::bench
