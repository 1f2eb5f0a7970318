// The clock, and the end of a thread.
#include <pthread.h>

#include <cstdlib>
#include <ctime>

#include "platform/port.h"

namespace baton::os {
namespace {

pthread_once_t exit_key_once = PTHREAD_ONCE_INIT;
pthread_key_t exit_key;

void create_exit_key() {
  const auto run = [](void* callback) { reinterpret_cast<void (*)()>(callback)(); };
  if (pthread_key_create(&exit_key, run) == 0) return;
  constexpr char message[] = "objc: the process has no thread-specific key left\n";
  write_error(message, sizeof message - 1);
  std::abort();
}

}  // namespace

std::uint64_t monotonic_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1000 +
         static_cast<std::uint64_t>(now.tv_nsec) / 1'000'000;
}

void call_at_thread_exit(void (*callback)()) {
  pthread_once(&exit_key_once, create_exit_key);
  if (pthread_setspecific(exit_key, reinterpret_cast<void*>(callback)) == 0) return;
  constexpr char message[] = "objc: out of memory for a thread's state\n";
  write_error(message, sizeof message - 1);
  std::abort();
}

}  // namespace baton::os
