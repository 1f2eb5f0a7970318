// Starts the debugging modes, and passes each event in an object's life to those that are on.
#include "support/watch.h"

#include "abi/block.h"
#include "classes/objects.h"
#include "diagnostics/autoreleases.h"
#include "diagnostics/handoff_stats.h"
#include "diagnostics/history.h"
#include "diagnostics/leaks.h"
#include "diagnostics/live_objects.h"
#include "diagnostics/snapshots.h"
#include "diagnostics/zombies.h"
#include "lifetime/weak_record.h"
#include "support/report.h"
#include "types/selectors.h"

// What baton_memory.py needs to read a process without debug information. See docs/debuggers.md.
struct BatonDebuggerInfo {
  std::uintptr_t version;
  const baton::NameTableLayout* selector_names;
  const Class* small_object_classes;
  const void* weak_record_marker;
  std::uintptr_t weak_object_offset;
};

extern "C" OBJC_PUBLIC constinit const BatonDebuggerInfo baton_debugger_info{
    1, &baton::name_table_layout, baton_small_object_classes, &baton::weak_record_marker,
    offsetof(baton::WeakRecord, object)};

namespace baton {
namespace {

void report_at_exit() {
  if (options.watch_pools) settle_autorelease();
  if (options.print_pool_highwater) print_pool_highwater();
  if (options.print_handoff_stats) print_handoff_stats();
  if (options.history_classes) warn_of_unknown_history_classes();
  if (options.print_leaks) print_leaks();
}

// Whether the object has just come off this thread's pools. What is left there would seem to hold
// it.
bool forget_popped_entry(id object) {
  const PoolState& pool = this_thread.pool;
  if (pool.top == pool.page_end || *pool.top != object) return false;
  *pool.top = nullptr;
  return true;
}

}  // namespace

void start_diagnostics() {
  // Exit handlers run newest first, and the runtime starts before the program does.
  if (options.watch_pools || options.print_leaks || options.history_classes)
    os::call_at_process_exit(report_at_exit);
  if (options.history_classes && !options.zombies && !options.print_leaks)
    warn("OBJC_RECORD_HISTORY shows nothing without NSZombieEnabled or OBJC_PRINT_LEAKS");
  if (options.track_objects) os::wipe_freed_memory();
  if (options.snapshot_signal) start_snapshots_on_signal();
  if (options.zombies || options.watch_pools || options.record_allocations ||
      options.history_classes) {
    // The first backtrace loads a library, which is safer now than under the program's locks.
    void* frames[2];
    os::capture_backtrace(frames);
  }
}

void watch_use(id object, const char* selector) {
  os::check_not_freed(object);
  if (options.zombies) report_if_zombie_is_sent(object, selector);
}

void watch_final_release(id object) {
  if (!options.zombies) return;
  remember_final_release(object);
  // Foundation makes its own zombies, of whose deaths nothing else tells.
  if (options.history_classes) end_history(object);
}

void watch_weak_store(id object) {
  os::check_not_freed(object);
  if (options.zombies) report_if_zombie_is_stored_weakly(object);
}

void watch_birth(id object, std::size_t size) {
  if (options.track_objects) add_live_object(object, size, false);
  if (options.history_classes) start_history(object);
}

void watch_count(id object, CountEvent event) {
  if (!options.track_objects && !options.history_classes) return;
  // That also lets the graph know of this thread's stack.
  if (thread_heap().in_counting_override == object) return;
  const bool is_popped =
      (event == CountEvent::release || event == CountEvent::claim) && forget_popped_entry(object);
  if (options.history_classes) add_to_history(object, event, is_popped);
}

bool watch_death(id object) {
  const std::size_t size = options.track_objects ? remove_live_object(object) : 0;
  if (options.history_classes && !options.zombies) end_history(object);
  if (options.zombies) {
    make_zombie(object);
  } else if (size > sizeof(Class)) {
    os::wipe(object + 1, size - sizeof(Class));
  }
  return options.zombies;
}

void watch_variable_birth(const void* variable, std::size_t size) {
  add_live_object(variable, size, true);
}

void watch_variable_death(void* variable) { os::wipe(variable, remove_live_object(variable)); }

void watch_message(id receiver, const objc_selector* selector) {
  if (is_in_memory(receiver)) {
    report_if_zombie_is_sent(receiver, sel_getName(const_cast<SEL>(selector)));
  }
}

}  // namespace baton
