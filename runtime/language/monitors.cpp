#include "language/monitors.h"

#include <objc/objc-sync.h>

#include <utility>

#include "support/locks.h"
#include "support/memory.h"
#include "support/report.h"
#include "support/thread_state.h"

namespace baton {
namespace {

struct Monitor {
  const void* address;
  const ThreadState* owner;
  std::uint32_t depth;
  std::uint32_t waiters;
  std::atomic<std::uint32_t> wakeups;  // Waiters sleep on it; the stripe's lock orders the rest.
  Monitor* next;
};

// Monitors are reused and never freed, because a wake-up may come after the last exit.
// Locks: monitors[stripe].
struct alignas(64) Stripe {
  Monitor* active;
  Monitor* spare;
};
constinit Stripe stripes[stripe_count]{};

// The link to the address's monitor, or the null one at the end.
Monitor*& find(Stripe& stripe, const void* address) {
  Monitor** link = &stripe.active;
  while (*link && (*link)->address != address) link = &(*link)->next;
  return *link;
}

void retire(Stripe& stripe, Monitor*& link) {
  Monitor* monitor = std::exchange(link, link->next);
  monitor->next = std::exchange(stripe.spare, monitor);
}

// Null once the monitor is this thread's; otherwise the monitor, which another thread holds.
[[gnu::always_inline]] inline Monitor* try_take(Stripe& stripe, const void* address) {
  Monitor*& link = find(stripe, address);
  if (!link) {
    link = stripe.spare ? std::exchange(stripe.spare, stripe.spare->next) : create<Monitor>();
    link->address = address;
    link->next = nullptr;
  }
  if (link->owner && link->owner != &this_thread) return link;
  link->owner = &this_thread;
  ++link->depth;
  return nullptr;
}

bool try_enter(const void* address) {
  const std::size_t index = stripe_of<stripe_count>(address);
  const LockGuard guard(locks.monitors[index]);
  return !try_take(stripes[index], address);
}

[[gnu::noinline]] void enter_contended(const void* address) {
  const std::size_t index = stripe_of<stripe_count>(address);
  for (Monitor* awaited = nullptr;;) {
    std::uint32_t seen = 0;
    {
      const LockGuard guard(locks.monitors[index]);
      if (awaited) --awaited->waiters;
      awaited = try_take(stripes[index], address);
      if (!awaited) return;
      ++awaited->waiters;
      seen = awaited->wakeups.load(std::memory_order_relaxed);
    }
    os::wait_while_equal(awaited->wakeups, seen);
  }
}

}  // namespace

void enter_monitor(const void* address) {
  if (!try_enter(address)) [[unlikely]]
    enter_contended(address);
}

bool exit_monitor(const void* address) {
  const std::size_t index = stripe_of<stripe_count>(address);
  Monitor* monitor = nullptr;
  {
    const LockGuard guard(locks.monitors[index]);
    Monitor*& link = find(stripes[index], address);
    monitor = link;
    if (!monitor || monitor->owner != &this_thread) return false;
    if (--monitor->depth > 0) return true;
    monitor->owner = nullptr;
    if (monitor->waiters == 0) [[likely]] {
      retire(stripes[index], link);
      return true;
    }
    monitor->wakeups.fetch_add(1, std::memory_order_relaxed);
  }
  os::wake_one(monitor->wakeups);
  return true;
}

void break_monitors() {
  for (Stripe& stripe : stripes) {
    for (Monitor** link = &stripe.active; *link;) {
      (*link)->waiters = 0;
      if ((*link)->owner == &this_thread) {
        link = &(*link)->next;
        continue;
      }
      (*link)->owner = nullptr;
      (*link)->depth = 0;
      retire(stripe, *link);
    }
  }
}

}  // namespace baton

using namespace baton;

int objc_sync_enter(id object) {
  if (object) enter_monitor(object);
  return OBJC_SYNC_SUCCESS;
}

BOOL objc_sync_try_enter(id object) { return !object || try_enter(object); }

int objc_sync_exit(id object) {
  if (!object || exit_monitor(object)) [[likely]]
    return OBJC_SYNC_SUCCESS;
  warn("objc_sync_exit: this thread does not hold the lock of %p", static_cast<void*>(object));
  return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}
