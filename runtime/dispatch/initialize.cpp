// Every use of a class first goes through its superclasses, from the root down. So another thread
// waits at a superclass whose +initialize is running even if that has already used the subclass.
#include "dispatch/initialize.h"

#include "classes/class_state.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/thread_state.h"
#include "support/watch.h"

namespace baton {
namespace {

constinit Lazy<Map<const ThreadState*, Class>> waiting_for;

// Two classes whose +initialize methods use each other work in one thread: the inner use goes
// ahead. This lets the same happen when two threads start at opposite ends.
bool waits_on_this_thread(Class cls) {
  while (cls && cls->state->initialization == Initialization::running) {
    if (cls->state->initializer == &this_thread) return true;
    cls = find_or_zero(*waiting_for, cls->state->initializer.load());
  }
  return false;
}

void mark_ready(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (cls->superclass && !cls->superclass->has(class_flag::ready)) return;
  // These release, paired with the acquire in ensure_initialized().
  cls->set(class_flag::ready);
  if (cls->has(class_flag::hidden)) return;
  cls->isa->set(class_flag::ready);
  // Whether +alloc is trivial is not judged before now.
  cls->isa->clear(class_flag::traits_known);
  // Release, for the plain load that clang emits. A race checker must see the call instead.
  if (!options.checkers.races)
    cls->info.fetch_or(objc_class::initialized_bit, std::memory_order_release);
}

// Also when +initialize throws: it is never sent twice.
void finish(Class cls) {
  announce_release(&finished_initializations);
  bool awaited = false;
  {
    const LockGuard guard(locks.classes);
    cls->state->initialization = Initialization::finished;
    mark_ready(cls);
    finished_initializations.fetch_add(1, std::memory_order_relaxed);
    awaited = !waiting_for->empty();
  }
  if (awaited) os::wake_all(finished_initializations);
}

void run_initialize(Class cls, Method method) {
  const ScopeExit finisher([cls] { finish(cls); });
  if (!method) return;
  if (options.print_initializes) warn("INITIALIZE: calling +[%s initialize]", cls->name);
  watch_setup_start();
  const ScopeExit watcher(watch_setup_end);
  call_method(method, as_object(cls));
}

void initialize_one(Class cls) {
  for (;;) {
    Method method = nullptr;
    bool must_wait = false;
    std::uint32_t seen = 0;
    {
      const LockGuard guard(locks.classes);
      waiting_for->erase(&this_thread);
      ClassState& state = *cls->state;
      if (state.initialization == Initialization::finished || cls->has(class_flag::hidden)) {
        return mark_ready(cls);
      }
      must_wait = state.initialization == Initialization::running;
      if (must_wait) {
        if (waits_on_this_thread(cls)) return;
        waiting_for->emplace(&this_thread, cls);
        seen = finished_initializations.load(std::memory_order_relaxed);
      } else {
        state.initializer = &this_thread;
        state.initialization = Initialization::running;
        method = find_method(cls->isa, name_initialize).method;
      }
    }
    if (!must_wait) return run_initialize(cls, method);
    os::wait_while_equal(finished_initializations, seen);
  }
}

// Whether the class is unready only because of +initialize methods that this thread is in. Its
// loads are paired with the stores in initialize_one() and finish().
bool is_initializing_here(Class cls) {
  bool any_running = false;
  for (cls = state_of(cls).plain_class; cls && !cls->has(class_flag::ready);
       cls = superclass_of(cls)) {
    const Initialization progress = cls->state->initialization;
    if (progress == Initialization::finished || cls->has(class_flag::hidden)) continue;
    if (progress != Initialization::running || cls->state->initializer != &this_thread)
      return false;
    any_running = true;
  }
  return any_running;
}

}  // namespace

void initialize_slow(Class cls) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (is_initializing_here(cls)) return;
  Vector<Class> unready;
  {
    const LockGuard guard(locks.classes);
    for (cls = state_of(cls).plain_class; cls && !cls->has(class_flag::ready);
         cls = cls->superclass) {
      unready.push_back(cls);
    }
  }
  for (auto next = unready.rbegin(); next != unready.rend(); ++next) initialize_one(*next);
}

void abandon_foreign_initializations() {
  waiting_for->clear();
  for_each_class([](Class cls) {
    ClassState& state = *cls->state;
    if (state.initialization != Initialization::running || has_survived_fork(state.initializer))
      return;
    warn("+[%s initialize] was running in another thread during fork and never finished",
         cls->name);
    state.initialization = Initialization::finished;
  });
}

void initialize_class(Class cls) { ensure_initialized(cls); }

}  // namespace baton

void objc_send_initialize(id object) {
  Class cls = baton::dispatch_class(object);
  if (!cls) return;
  baton::ensure_initialized(cls);
  baton::acquire_initializations();
}
