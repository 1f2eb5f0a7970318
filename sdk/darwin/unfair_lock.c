// os_unfair_lock on a futex. The word is 0, or its owner's token, with `has_waiters` if a thread
// may be asleep on it.
#include <linux/futex.h>
#include <os/lock.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { has_waiters = 1 };

// ThreadSanitizer does not see inside this library, so it is told.
__attribute__((weak)) void __tsan_acquire(void* address);
__attribute__((weak)) void __tsan_release(void* address);

// Unlike the kernel's number for a thread, this stays the same across a fork.
static uint32_t own_token(void) {
  static uint32_t last;
  static _Thread_local uint32_t token;
  while (token == 0) token = __atomic_add_fetch(&last, 2, __ATOMIC_RELAXED);
  return token;
}

static bool is_own(uint32_t word) { return (word & ~(uint32_t)has_waiters) == own_token(); }

static uint32_t peek(const os_unfair_lock* lock) {
  return __atomic_load_n(&lock->_os_unfair_lock_opaque, __ATOMIC_RELAXED);
}

__attribute__((noreturn, cold)) static void misused(const os_unfair_lock* lock, const char* how) {
  fprintf(stderr, "os_unfair_lock %p %s\n", (const void*)lock, how);
  abort();
}

static bool replace(os_unfair_lock_t lock, uint32_t old_word, uint32_t new_word) {
  // Acquire, paired with the release in os_unfair_lock_unlock().
  return __atomic_compare_exchange_n(&lock->_os_unfair_lock_opaque, &old_word, new_word, false,
                                     __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

static bool take(os_unfair_lock_t lock, uint32_t word) {
  if (!replace(lock, 0, word)) return false;
  if (__tsan_acquire) __tsan_acquire(lock);
  return true;
}

__attribute__((noinline)) static void wait_and_take(os_unfair_lock_t lock) {
  if (is_own(peek(lock))) misused(lock, "was locked again by its owner");
  // A thread that has slept cannot know that it was the only one.
  while (!take(lock, own_token() | has_waiters)) {
    uint32_t word = peek(lock);
    if (word != 0 && replace(lock, word, word | has_waiters)) {
      syscall(SYS_futex, lock, FUTEX_WAIT_PRIVATE, word | has_waiters, NULL);
    }
  }
}

bool os_unfair_lock_trylock(os_unfair_lock_t lock) { return take(lock, own_token()); }

void os_unfair_lock_lock(os_unfair_lock_t lock) {
  if (!take(lock, own_token())) wait_and_take(lock);
}

void os_unfair_lock_unlock(os_unfair_lock_t lock) {
  if (__tsan_release) __tsan_release(lock);
  // Release, paired with the acquire in replace().
  uint32_t word = __atomic_exchange_n(&lock->_os_unfair_lock_opaque, 0, __ATOMIC_RELEASE);
  if (!is_own(word)) misused(lock, "was unlocked by a thread that does not own it");
  if (word & has_waiters) syscall(SYS_futex, lock, FUTEX_WAKE_PRIVATE, 1);
}

void os_unfair_lock_assert_owner(const os_unfair_lock* lock) {
  if (!is_own(peek(lock))) misused(lock, "is not owned by this thread");
}

void os_unfair_lock_assert_not_owner(const os_unfair_lock* lock) {
  if (is_own(peek(lock))) misused(lock, "is owned by this thread");
}
