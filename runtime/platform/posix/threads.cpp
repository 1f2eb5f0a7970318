// The clock, and a thread's signal stack and end.
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "platform/posix/services.h"

namespace baton::os {
namespace {

// Destructors run in the order of their keys, for a few rounds at most. A thread may first use the
// runtime from one in the last round, so ours must come after the others. Finding that key takes
// 0.3 ms, which a program with one thread is spared.
pthread_once_t main_key_once = PTHREAD_ONCE_INIT, last_key_once = PTHREAD_ONCE_INIT;
pthread_key_t main_key, last_key;
constinit std::atomic<bool> has_last_key{false};  // Only a hint, so relaxed.

bool create_key(pthread_key_t& key) {
  const auto run = [](void* callback) { reinterpret_cast<void (*)()>(callback)(); };
  return pthread_key_create(&key, run) == 0;
}

pthread_key_t require_key() {
  if (pthread_key_t key{}; create_key(key)) return key;
  constexpr char message[] = "objc: the process has no thread-specific key left\n";
  write_error(message, sizeof message - 1);
  std::abort();
}

// Most systems give the lowest key that is free. A few are left, for other threads to take
// meanwhile.
pthread_key_t climb_by_holding(pthread_key_t top) {
  pthread_key_t held[1024];
  const auto limit =
      std::min(static_cast<std::size_t>(sysconf(_SC_THREAD_KEYS_MAX)), std::size(held));
  std::size_t count = 0;
  for (pthread_key_t next{};
       count < limit && static_cast<std::size_t>(top) < limit - limit / 32 && create_key(next);
       top = std::max(top, next))
    held[count++] = std::min(top, next);
  while (count > 0) pthread_key_delete(held[--count]);
  return top;
}

// musl gives the one after the last that it gave.
pthread_key_t climb_by_stepping(pthread_key_t top) {
  for (pthread_key_t next{}; create_key(next); top = next) {
    pthread_key_delete(std::min(top, next));
    if (next < top) break;
  }
  return top;
}

pthread_key_t this_threads_key() {
  if (!has_last_key.load(std::memory_order_relaxed) && is_main_thread()) {
    pthread_once(&main_key_once, [] { main_key = require_key(); });
    return main_key;
  }
  pthread_once(&last_key_once, [] {
    last_key = climb_by_stepping(climb_by_holding(require_key()));
    has_last_key.store(true, std::memory_order_relaxed);
  });
  return last_key;
}

}  // namespace

std::uint64_t monotonic_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1000 +
         static_cast<std::uint64_t>(now.tv_nsec) / 1'000'000;
}

void call_at_thread_exit(void (*callback)()) {
  if (pthread_setspecific(this_threads_key(), reinterpret_cast<void*>(callback)) == 0) return;
  constexpr char message[] = "objc: out of memory for a thread's state\n";
  write_error(message, sizeof message - 1);
  std::abort();
}

bool is_on_signal_stack() {
  stack_t stack{};
  return sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_ONSTACK);
}

}  // namespace baton::os
