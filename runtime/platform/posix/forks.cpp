// Fork handlers. POSIX has nothing that a fork waits for once they have run, so only a thread that
// is inside them can hold forks off. It does so by making the others wait for their turn.
#include <pthread.h>

#include <cerrno>

#include "platform/port.h"

namespace baton::os {
namespace {

constinit std::atomic<const void*> thread_with_turn{nullptr};
constinit unsigned nested_forks = 0;  // A child may fork again from one of its handlers.

// It stays the same in the child.
const void* thread_identity() { return &errno; }

bool has_turn() { return thread_with_turn.load(std::memory_order_relaxed) == thread_identity(); }

void take_turn() {
  // Acquire, paired with the release in end_turn().
  for (const void* nobody = nullptr;
       !has_turn() && !thread_with_turn.compare_exchange_strong(nobody, thread_identity(),
                                                                std::memory_order_acquire);
       nobody = nullptr)
    sleep_microseconds(100);
  ++nested_forks;
}

void end_turn() {
  // A fork that had begun when these handlers were registered may run this one alone.
  if (!has_turn()) return;
  // Release, paired with the acquire in take_turn().
  if (--nested_forks == 0) thread_with_turn.store(nullptr, std::memory_order_release);
}

}  // namespace

// Handlers that are registered later enclose the earlier ones.
void call_around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
  if (before) pthread_atfork(take_turn, end_turn, end_turn);
}

bool hold_off_forks(bool) { return has_turn(); }

void allow_forks() {}

}  // namespace baton::os
