// Fork handlers, and keeping a fork from happening while its handlers run.
//
// glibc's fork takes the lock of its list of streams after the handlers have run, and resets it in
// the child. It comes before malloc's locks, so its holder may allocate. But fflush(NULL) holds it
// while waiting for each stream, and a wait for it cannot be given up. So a thread that may hold a
// stream has another, the keeper, take it.
#include <pthread.h>

#include <cerrno>

#include "platform/port.h"
#include "platform/posix/unobtrusive.h"

extern "C" {
void _IO_list_lock();
void _IO_list_unlock();
}

namespace baton::os {
namespace {

// Sequentially consistent: each change of `keeper` pairs with the load that sees it.
enum Keeper : std::uint32_t { absent, asking, offering, serving, dismissed };
constinit std::atomic<std::uint32_t> keeper{absent};
constinit std::atomic<long> keepers_number{0};
constinit std::atomic<std::uint64_t> keepers_process{0};
constinit std::atomic<const void*> served_thread{nullptr};
constinit unsigned nested_holds = 0;  // The served thread's.

constexpr std::uint32_t pause_us = 50;

const void* thread_identity() { return &errno; }

bool change_keeper(std::uint32_t from, Keeper to) {
  return keeper.compare_exchange_strong(from, to);
}

// Whoever asked may have given up.
void* keep_streams(void*) {
  keepers_number.store(this_threads_number());
  _IO_list_lock();
  keepers_number.store(0);
  keeper.store(offering);
  for (int pauses = 0; pauses < 20 && keeper.load() == offering; ++pauses)
    sleep_microseconds(pause_us);
  if (!change_keeper(offering, dismissed)) {
    while (keeper.load() == serving) wait_while_equal(keeper, serving);
  }
  keeper.store(absent);
  _IO_list_unlock();
  return nullptr;
}

bool start_keeper() {
  const Unobtrusive unobtrusive;
  const SignalBlocker signals;
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, keep_streams, nullptr) == 0) return !pthread_detach(thread);
  keeper.store(absent);
  return false;
}

bool engage_keeper() {
  constexpr unsigned pauses_between_looks = 50;
  for (unsigned pauses = 1; !change_keeper(offering, serving); ++pauses) {
    if (change_keeper(absent, asking) && !start_keeper()) return false;
    const long number = keepers_number.load();
    if (pauses % pauses_between_looks == 0 && number && is_asleep(number) &&
        keeper.load() == asking)
      return false;
    sleep_microseconds(pause_us);
  }
  served_thread.store(thread_identity());
  return true;
}

// Also before a fork, which a child may make from a handler that comes before this one.
void forget_parents_keeper() {
  if (keepers_process.exchange(process_number()) == process_number()) return;
  keepers_number.store(0);
  keeper.store(absent);
}

}  // namespace

void call_around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
  if (!before) return;
  keepers_process.store(process_number());
  pthread_atfork(forget_parents_keeper, nullptr, forget_parents_keeper);
}

bool hold_off_forks(bool is_forking) {
  // Its fork waits for that lock anyway.
  if (is_forking) return _IO_list_lock(), true;
  if (served_thread.load() != thread_identity() && !engage_keeper()) return false;
  ++nested_holds;
  return true;
}

void allow_forks() {
  if (served_thread.load() != thread_identity()) return _IO_list_unlock();
  if (--nested_holds > 0) return;
  served_thread.store(nullptr);
  keeper.store(dismissed);
  wake_all(keeper);
}

}  // namespace baton::os
