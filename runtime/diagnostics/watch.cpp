// Starts the debugging modes, and passes each event in an object's life to those that are on.
#include "support/watch.h"

#include "classes/objects.h"
#include "diagnostics/autoreleases.h"
#include "diagnostics/handoff_stats.h"
#include "diagnostics/leaks.h"
#include "diagnostics/zombies.h"
#include "types/selectors.h"

// What baton_gdb.py needs to read a process without debug information. See docs/debugging.md.
struct BatonDebuggerInfo {
  std::uintptr_t version;
  const baton::NameTableLayout* selector_names;
  const Class* small_object_classes;
};

extern "C" OBJC_PUBLIC constinit const BatonDebuggerInfo baton_debugger_info{
    1, &baton::name_table_layout, baton_small_object_classes};

namespace baton {
namespace {

void report_at_exit() {
  if (options.watch_pools) settle_autorelease();
  if (options.print_pool_highwater) print_pool_highwater();
  if (options.print_handoff_stats) print_handoff_stats();
  if (options.print_leaks) print_leaks();
}

}  // namespace

void start_diagnostics() {
  // Exit handlers run newest first, and the runtime starts before the program does.
  if (options.watch_pools || options.print_leaks) os::call_at_process_exit(report_at_exit);
  if (options.zombies || options.watch_pools) {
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
  if (options.zombies) remember_final_release(object);
}

void watch_weak_store(id object) {
  os::check_not_freed(object);
  if (options.zombies) report_if_zombie_is_stored_weakly(object);
}

void watch_birth(id object) {
  if (options.print_leaks) add_live_object(object);
}

bool watch_death(id object) {
  if (options.print_leaks) remove_live_object(object);
  if (options.zombies) make_zombie(object);
  return options.zombies;
}

void watch_message(id receiver, const objc_selector* selector) {
  if (is_in_memory(receiver)) {
    report_if_zombie_is_sent(receiver, sel_getName(const_cast<SEL>(selector)));
  }
}

}  // namespace baton
