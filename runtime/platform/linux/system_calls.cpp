// Calls that bypass the C library, and so are neither cancellation points nor seen by a sanitizer.
#include <algorithm>
#include <climits>
#include <csignal>

#include "platform/linux/system_call.h"
#include "platform/posix/services.h"

namespace baton::os {
namespace {

// The kernel's set is smaller than sigset_t: 64 bits, or 128 on MIPS.
using KernelSignalSet = unsigned long[NSIG / LONG_BIT];

}  // namespace

long plain_read(int file, void* bytes, std::size_t size) {
  return syscall(SYS_read, file, bytes, size);
}

long plain_write(int file, const void* bytes, std::size_t size) {
  return syscall(SYS_write, file, bytes, size);
}

void plain_close(int file) { system_call(SYS_close, file); }

void yield() { system_call(SYS_sched_yield); }

void sleep_microseconds(std::uint32_t microseconds) {
  // Not a timespec, whose seconds may be wider than this call takes.
  const long duration[] = {static_cast<long>(microseconds / 1'000'000),
                           static_cast<long>(microseconds % 1'000'000) * 1000};
  system_call(SYS_nanosleep, duration, nullptr);
}

// A sandbox may answer a refused system call with SIGSYS, which kills if it is blocked.
SignalBlocker::SignalBlocker() {
  static_assert(sizeof(KernelSignalSet) <= sizeof previous_mask_ && SIGSYS <= LONG_BIT);
  KernelSignalSet blocked;
  std::ranges::fill(blocked, ~0UL);
  blocked[0] &= ~(1UL << (SIGSYS - 1));
  system_call(SYS_rt_sigprocmask, SIG_BLOCK, blocked, previous_mask_, sizeof blocked);
}

SignalBlocker::~SignalBlocker() {
  system_call(SYS_rt_sigprocmask, SIG_SETMASK, previous_mask_, nullptr, sizeof(KernelSignalSet));
}

}  // namespace baton::os
