// The C library's calls, kept from being cancellation points.
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <ctime>

#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {
namespace {

// Unlike Unobtrusive alone, this leaves the call's errno.
template <typename Call>
long without_cancellation(Call call) {
  long result = 0;
  int error = 0;
  {
    const Unobtrusive unobtrusive;
    result = call();
    error = errno;
  }
  errno = error;
  return result;
}

}  // namespace

long plain_read(int file, void* bytes, std::size_t size) {
  return without_cancellation([&] { return read(file, bytes, size); });
}

long plain_write(int file, const void* bytes, std::size_t size) {
  return without_cancellation([&] { return write(file, bytes, size); });
}

void plain_close(int file) {
  const Unobtrusive unobtrusive;
  close(file);
}

void yield() { sched_yield(); }

void sleep_microseconds(std::uint32_t microseconds) {
  const Unobtrusive unobtrusive;
  const timespec duration{static_cast<time_t>(microseconds / 1'000'000),
                          static_cast<long>(microseconds % 1'000'000) * 1000};
  nanosleep(&duration, nullptr);
}

// A sandbox may answer a refused system call with SIGSYS, which kills if it is blocked.
SignalBlocker::SignalBlocker() {
  static_assert(sizeof(sigset_t) <= sizeof previous_mask_);
  sigset_t blocked, previous;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSYS);
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  std::memcpy(previous_mask_, &previous, sizeof previous);
}

SignalBlocker::~SignalBlocker() {
  sigset_t previous;
  std::memcpy(&previous, previous_mask_, sizeof previous);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

}  // namespace baton::os
