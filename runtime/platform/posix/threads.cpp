// Waiting, thread exit, fork and the process-wide barrier on Linux.
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "platform/os.h"

namespace baton::os {
namespace {

// A retain or a send may come between a failed call and its caller's look at errno.
template <typename... Arguments>
bool system_call(long number, Arguments... arguments) {
  const int saved = errno;
  const bool succeeded = syscall(number, arguments...) >= 0;
  errno = saved;
  return succeeded;
}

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

void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected) {
  system_call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, nullptr);
}

void wake_one(std::atomic<std::uint32_t>& word) {
  system_call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1);
}

void wake_all(std::atomic<std::uint32_t>& word) {
  system_call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void yield() { system_call(SYS_sched_yield); }

void sleep_microseconds(std::uint32_t microseconds) {
  const timespec duration{static_cast<time_t>(microseconds / 1'000'000),
                          static_cast<long>(microseconds % 1'000'000) * 1000};
  system_call(SYS_nanosleep, &duration, nullptr);
}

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

void call_around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

void call_at_process_exit(void (*callback)()) { std::atexit(callback); }

// A sandbox may answer a refused system call with SIGSYS, which kills if it is blocked.
SignalBlocker::SignalBlocker() {
  const std::uint64_t blocked = ~(std::uint64_t{1} << (SIGSYS - 1));
  system_call(SYS_rt_sigprocmask, SIG_BLOCK, &blocked, &previous_mask_, sizeof blocked);
}

SignalBlocker::~SignalBlocker() {
  system_call(SYS_rt_sigprocmask, SIG_SETMASK, &previous_mask_, nullptr, sizeof previous_mask_);
}

bool enable_process_barrier() {
  return system_call(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
}

bool process_barrier() {
  return system_call(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
}

}  // namespace baton::os
