// Restartable sequences, and the process-wide barrier.
#include <fcntl.h>
#include <linux/membarrier.h>
#include <linux/rseq.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "platform/linux/system_call.h"
#include "platform/port.h"

extern "C" {
[[gnu::weak, gnu::visibility("default")]] extern const std::ptrdiff_t __rseq_offset;
[[gnu::weak, gnu::visibility("default")]] extern const unsigned __rseq_size;
[[gnu::weak, gnu::visibility("default")]] extern char __libc_single_threaded;
}

namespace baton::os {

std::optional<std::ptrdiff_t> find_sequence_word() {
  // glibc registers each thread from version 2.35 on, unless the kernel or an emulator refuses.
  if (!&__rseq_size || __rseq_size == 0) return std::nullopt;
  return __rseq_offset + static_cast<std::ptrdiff_t>(offsetof(rseq, rseq_cs));
}

bool thread_has_sequences() {
  // Each sequence makes the same test.
  static_assert(offsetof(rseq, cpu_id) + 4 == offsetof(rseq, rseq_cs));
  const auto* area = reinterpret_cast<const volatile rseq*>(
      static_cast<char*>(__builtin_thread_pointer()) + __rseq_offset);
  return static_cast<std::int32_t>(area->cpu_id) >= 0;
}

bool enable_process_barrier() {
  return system_call(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ, 0, 0);
}

// With a second thread, the kernel waits for every processor to pass through its scheduler.
bool is_barrier_quick_to_enable() { return &__libc_single_threaded && __libc_single_threaded; }

bool process_barrier() {
  return system_call(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ, 0, 0);
}

int thread_number() { return static_cast<int>(syscall(SYS_gettid)); }

// The kernel writes "running" here, unless the thread stays switched out while it looks. This may
// run in a signal handler, and is no cancellation point.
bool is_off_processor(int thread) {
  using namespace std::string_view_literals;
  char path[48] = "";
  char* end = std::ranges::copy("/proc/self/task/"sv, path).out;
  std::ranges::copy("/syscall"sv, std::to_chars(end, std::end(path), thread).ptr);
  const int saved = errno;
  char first = 'r';
  if (const long file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC); file >= 0) {
    syscall(SYS_read, file, &first, 1);
    syscall(SYS_close, file);
  }
  errno = saved;
  return first != 'r';
}

}  // namespace baton::os
