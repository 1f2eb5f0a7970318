// Waiting on a word, with a semaphore for each thread that sleeps. No lock is held, so a fork or a
// signal handler that never returns can keep no other thread from being woken.
#include <semaphore.h>

#include "platform/port.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {
namespace {

struct Sleeper {
  std::atomic<bool> is_taken;
  std::atomic<const void*> awaited;  // Cleared by whoever wakes it.
  bool has_semaphore;
  sem_t semaphore;  // Never destroyed. A late post only makes a later wait return early.
};

constinit Sleeper sleepers[256]{};

// Null if all are taken.
Sleeper* take_sleeper() {
  for (Sleeper& sleeper : sleepers) {
    // Acquire, paired with the release in wait_while_equal().
    if (sleeper.is_taken.load(std::memory_order_relaxed) ||
        sleeper.is_taken.exchange(true, std::memory_order_acquire))
      continue;
    if (!sleeper.has_semaphore) sleeper.has_semaphore = sem_init(&sleeper.semaphore, 0, 0) == 0;
    return sleeper.has_semaphore ? &sleeper : nullptr;
  }
  return nullptr;
}

}  // namespace

void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected) {
  const Unobtrusive unobtrusive;
  Sleeper* sleeper = take_sleeper();
  if (!sleeper) return sleep_microseconds(1000);
  // Sequentially consistent, paired with the fence in wake_all(): either that sees the sleeper, and
  // its semaphore, or this sees the new value.
  sleeper->awaited.store(&word);
  if (word.load() == expected) sem_wait(&sleeper->semaphore);
  sleeper->awaited.store(nullptr, std::memory_order_relaxed);
  // Release, paired with the acquire in take_sleeper().
  sleeper->is_taken.store(false, std::memory_order_release);
}

void wake_all(std::atomic<std::uint32_t>& word) {
  const Unobtrusive unobtrusive;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  for (Sleeper& sleeper : sleepers) {
    const void* awaited = sleeper.awaited.load(std::memory_order_relaxed);
    if (awaited == &word && sleeper.awaited.compare_exchange_strong(awaited, nullptr))
      sem_post(&sleeper.semaphore);
  }
}

// Any one sleeper may be in a signal handler, or have vanished in a fork.
void wake_one(std::atomic<std::uint32_t>& word) { wake_all(word); }

}  // namespace baton::os
