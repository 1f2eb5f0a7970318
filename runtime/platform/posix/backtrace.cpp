// Backtraces on ELF systems: from the nongnu libunwind, or else from the unwinder of exceptions.
#include <dlfcn.h>
#include <unwind.h>

#include <csignal>
#include <ctime>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {
namespace {

using Backtrace = int (*)(void** frames, int capacity);

// Threads that race to load the library store the same values.
constinit std::atomic<bool> libunwind_sought{false};
constinit std::atomic<Backtrace> libunwind_backtrace{nullptr};

// Null if the library cannot be had.
Backtrace load_libunwind() {
  if (libunwind_sought) return libunwind_backtrace;
  // In a static program it would come with a second C library, which knows nothing of the first.
  bool is_dynamic = false;
  for_each_segment(PT_INTERP, [&](const dl_phdr_info&, const ElfW(Phdr)&) { is_dynamic = true; });
  // Local, or its own _Unwind_* could displace the process's, and pthread_exit would skip cleanups.
  if (void* library = is_dynamic ? dlopen("libunwind.so.8", RTLD_NOW | RTLD_LOCAL) : nullptr) {
    libunwind_backtrace = reinterpret_cast<Backtrace>(dlsym(library, "unw_backtrace"));
  }
  dlerror();
  libunwind_sought = true;
  return libunwind_backtrace;
}

std::size_t capture_with_exception_unwinder(std::span<void*> frames) {
  std::span<void*> unfilled = frames;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& rest = *static_cast<std::span<void*>*>(argument);
        if (rest.empty() || _Unwind_GetIP(context) == 0) return _URC_END_OF_STACK;
        rest.front() = reinterpret_cast<void*>(_Unwind_GetIP(context));
        rest = rest.subspan(1);
        return _URC_NO_REASON;
      },
      &unfilled);
  return frames.size() - unfilled.size();
}

}  // namespace

std::size_t capture_backtrace(std::span<void*> frames) {
  const Unobtrusive unobtrusive;
  const Backtrace backtrace = load_libunwind();
  const int count = backtrace ? backtrace(frames.data(), static_cast<int>(frames.size())) : 0;
  return count > 1 ? static_cast<std::size_t>(count) : capture_with_exception_unwinder(frames);
}

// The thread that has the loader's lock may be waiting for a lock that this one holds.
void run_last_report(void (*report)()) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGABRT;
  timer_t timer{};
  const bool timed = timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
  const itimerspec limit{.it_interval = {}, .it_value = {.tv_sec = 5, .tv_nsec = 0}};
  if (timed) timer_settime(timer, 0, &limit, nullptr);
  report();
  if (timed) timer_delete(timer);
}

}  // namespace baton::os
