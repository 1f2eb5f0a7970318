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

namespace baton {
namespace {

// Rises whenever a +initialize ends. Waiters sleep on it.
constinit std::atomic<std::uint32_t> finished_count{0};
constinit Lazy<Map<const ThreadState*, Class>> waiting_for;

// Two classes whose +initialize methods use each other work in one thread: the inner use goes
// ahead. This lets the same happen when two threads start at opposite ends.
bool waits_on_this_thread(Class cls) {
  while (cls && cls->state->initialization == Initialization::running) {
    if (cls->state->initializer == &this_thread) return true;
    cls = find_or_zero(*waiting_for, cls->state->initializer);
  }
  return false;
}

void mark_ready(Class cls) {
  if (cls->superclass && !cls->superclass->has(class_flag::ready)) return;
  // These release, paired with the acquire in ensure_initialized().
  cls->set(class_flag::ready);
  if (cls->has(class_flag::hidden)) return;
  cls->isa->set(class_flag::ready);
  forget_traits(cls->isa);
}

// Also when +initialize throws: it is never sent twice.
void finish(Class cls) {
  announce_release(&finished_count);
  bool awaited = false;
  {
    const LockGuard guard(locks.classes);
    cls->state->initialization = Initialization::finished;
    mark_ready(cls);
    finished_count.fetch_add(1, std::memory_order_relaxed);
    awaited = !waiting_for->empty();
  }
  if (awaited) os::wake_all(finished_count);
}

void run_initialize(Class cls, Method method) {
  const ScopeExit finisher([cls] { finish(cls); });
  if (!method) return;
  if (options.print_initializes) warn("INITIALIZE: calling +[%s initialize]", cls->name);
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
        seen = finished_count.load(std::memory_order_relaxed);
      } else {
        state.initialization = Initialization::running;
        state.initializer = &this_thread;
        method = find_method(cls->isa, name_initialize).method;
      }
    }
    if (!must_wait) return run_initialize(cls, method);
    os::wait_while_equal(finished_count, seen);
  }
}

}  // namespace

void initialize_slow(Class cls) {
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

void acquire_initializations() { announce_acquire(&finished_count); }

void abandon_foreign_initializations() {
  const LockGuard guard(locks.classes);
  waiting_for->clear();
  for_each_class([](Class cls) {
    ClassState& state = *cls->state;
    if (state.initialization != Initialization::running || state.initializer == &this_thread)
      return;
    warn("+[%s initialize] was running in another thread during fork and never finished",
         cls->name);
    state.initialization = Initialization::finished;
  });
}

}  // namespace baton

void objc_send_initialize(id object) {
  Class cls = baton::dispatch_class(object);
  if (!cls) return;
  baton::ensure_initialized(cls);
  baton::acquire_initializations();
}
