#include "language/monitors.h"

#include <objc/objc-sync.h>

#include <span>
#include <utility>

#include "cpu.h"
#include "support/containers.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/thread_state.h"

namespace baton {
namespace {

struct Monitor {
  const void* address;
  const ThreadState* owner;
  std::uint32_t depth;
  std::uint32_t waiters;
  bool is_waking;  // A waiter has been woken and has not yet looked, so an exit need wake no other.
  std::atomic<std::uint32_t> wakeups;  // Waiters sleep on it; the stripe's lock orders the rest.
  Monitor* next;
};

// Monitors are reused and never freed, because a wake-up may come after the last exit.
// Locks: monitors[stripe].
struct alignas(64) Stripe {
  Monitor** more_chains;  // Null while one chain will do.
  std::size_t mask;
  Monitor* only_chain;
  std::size_t monitor_count;
  Monitor* spare;

  std::span<Monitor*> chains() { return {more_chains ? more_chains : &only_chain, mask + 1}; }
  Monitor*& chain_for(const void* address) {
    return more_chains ? more_chains[AddressHash()(address) & mask] : only_chain;
  }
};
constinit Stripe stripes[stripe_count]{};

// The link to the address's monitor, or the null one at the end of its chain.
Monitor*& find(Stripe& stripe, const void* address) {
  BATON_ASSERT_HELD(locks.monitors[&stripe - stripes]);
  Monitor** link = &stripe.chain_for(address);
  while (*link && (*link)->address != address) link = &(*link)->next;
  return *link;
}

// Also keeps the chains short.
[[gnu::noinline]] void add_spare(Stripe& stripe) {
  stripe.spare = create<Monitor>();
  const std::span<Monitor*> old = stripe.chains();
  if (++stripe.monitor_count <= old.size() + 1) return;
  Monitor** old_memory =
      std::exchange(stripe.more_chains, allocate_array<Monitor*>(4 * old.size()));
  stripe.mask = 4 * old.size() - 1;
  for (Monitor* monitor : old) {
    while (monitor) {
      Monitor*& chain = stripe.chain_for(monitor->address);
      monitor = std::exchange(monitor->next, std::exchange(chain, monitor));
    }
  }
  std::free(old_memory);
}

void retire(Stripe& stripe, Monitor*& link) {
  Monitor* monitor = std::exchange(link, link->next);
  monitor->address = nullptr;  // Or a search for leaks would take it for a holder.
  monitor->next = std::exchange(stripe.spare, monitor);
}

// Null once the monitor is this thread's; otherwise the monitor, which another thread holds.
[[gnu::always_inline]] inline Monitor* try_take(Stripe& stripe, const void* address) {
  if (!stripe.spare) [[unlikely]]
    add_spare(stripe);
  Monitor*& link = find(stripe, address);
  if (!link) {
    link = std::exchange(stripe.spare, stripe.spare->next);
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

// Most monitors are held for less time than a sleep takes. Looking seldom leaves the holder its
// cache lines.
bool enter_soon(const void* address) {
  constexpr int looks = 12;
  constexpr int pauses_between_looks = 32;
  for (int look = 0; look < looks; ++look) {
    for (int pause = 0; pause < pauses_between_looks; ++pause) cpu::relax();
    if (try_enter(address)) return true;
  }
  return false;
}

[[gnu::noinline]] void enter_contended(const void* address) {
  if (enter_soon(address)) return;
  const std::size_t index = stripe_of<stripe_count>(address);
  for (Monitor* awaited = nullptr;;) {
    std::uint32_t seen = 0;
    {
      const LockGuard guard(locks.monitors[index]);
      if (awaited) {
        --awaited->waiters;
        awaited->is_waking = false;
      }
      awaited = try_take(stripes[index], address);
      if (!awaited) return;
      ++awaited->waiters;
      // The one that was woken may never look: a signal handler may keep it.
      awaited->is_waking = false;
      seen = awaited->wakeups.load(std::memory_order_relaxed);
    }
    os::wait_while_equal(awaited->wakeups, seen);
  }
}

// These two need no stack frame. They serve a monitor that is alone in its chain and not awaited.
[[gnu::always_inline]] inline bool enter_quickly(const void* address) {
  const std::size_t index = stripe_of<stripe_count>(address);
  if (!this_thread.may_hold_monitors || options.checkers.races ||
      !locks.monitors[index].try_lock_unannounced()) [[unlikely]]
    return false;
  Stripe& stripe = stripes[index];
  Monitor*& chain = stripe.chain_for(address);
  Monitor* monitor = chain ? nullptr : stripe.spare;
  if (monitor) [[likely]] {
    stripe.spare = std::exchange(monitor->next, nullptr);
    monitor->address = address;
    monitor->owner = &this_thread;
    monitor->depth = 1;
    chain = monitor;
  }
  locks.monitors[index].unlock_unannounced();
  return monitor != nullptr;
}

[[gnu::always_inline]] inline bool exit_quickly(const void* address) {
  const std::size_t index = stripe_of<stripe_count>(address);
  if (options.checkers.races || !locks.monitors[index].try_lock_unannounced()) [[unlikely]]
    return false;
  Monitor*& chain = stripes[index].chain_for(address);
  Monitor* monitor = chain;
  const bool is_last = monitor && monitor->address == address && monitor->owner == &this_thread &&
                       monitor->depth == 1 && monitor->waiters == 0;
  if (is_last) [[likely]] {
    monitor->owner = nullptr;
    monitor->depth = 0;
    retire(stripes[index], chain);
  }
  locks.monitors[index].unlock_unannounced();
  return is_last;
}

// So that abandon_monitors() runs when the thread ends.
void prepare_to_hold_monitors() {
  if (!std::exchange(this_thread.may_hold_monitors, true)) attach_thread();
}

[[gnu::noinline]] int sync_enter_slow(id object) {
  prepare_to_hold_monitors();
  enter_monitor(object);
  return OBJC_SYNC_SUCCESS;
}

[[gnu::noinline]] int sync_exit_slow(id object) {
  if (exit_monitor(object)) return OBJC_SYNC_SUCCESS;
  warn("objc_sync_exit: this thread does not hold the lock of %p", static_cast<void*>(object));
  return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

// The address of a monitor that this thread holds, now only once; or null.
const void* unnest_one_held(std::size_t index) {
  const LockGuard guard(locks.monitors[index]);
  for (Monitor* monitor : stripes[index].chains()) {
    while (monitor && monitor->owner != &this_thread) monitor = monitor->next;
    if (!monitor) continue;
    monitor->depth = 1;
    return monitor->address;
  }
  return nullptr;
}

void break_chain(Stripe& stripe, Monitor** link) {
  while (Monitor* monitor = *link) {
    monitor->waiters = 0;
    monitor->is_waking = false;
    if (has_survived_fork(monitor->owner)) {
      link = &monitor->next;
    } else {
      monitor->owner = nullptr;
      monitor->depth = 0;
      retire(stripe, *link);
    }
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
    if (std::exchange(monitor->is_waking, true)) return true;
    monitor->wakeups.fetch_add(1, std::memory_order_relaxed);
  }
  os::wake_one(monitor->wakeups);
  return true;
}

void abandon_monitors() {
  if (!this_thread.may_hold_monitors) return;
  for (std::size_t index = 0; index < stripe_count; ++index) {
    while (const void* address = unnest_one_held(index)) exit_monitor(address);
  }
}

void break_monitors() {
  for (Stripe& stripe : stripes) {
    for (Monitor*& chain : stripe.chains()) break_chain(stripe, &chain);
  }
}

}  // namespace baton

using namespace baton;

int objc_sync_enter(id object) {
  if (!object || enter_quickly(object)) [[likely]]
    return OBJC_SYNC_SUCCESS;
  return sync_enter_slow(object);
}

BOOL objc_sync_try_enter(id object) {
  prepare_to_hold_monitors();
  return !object || try_enter(object);
}

int objc_sync_exit(id object) {
  if (!object || exit_quickly(object)) [[likely]]
    return OBJC_SYNC_SUCCESS;
  return sync_exit_slow(object);
}
