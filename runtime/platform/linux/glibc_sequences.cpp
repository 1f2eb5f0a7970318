// Restartable sequences, and the process-wide barrier.
#include <linux/membarrier.h>
#include <linux/rseq.h>

#include "platform/linux/system_call.h"
#include "platform/port.h"

extern "C" {
[[gnu::weak, gnu::visibility("default")]] extern const std::ptrdiff_t __rseq_offset;
[[gnu::weak, gnu::visibility("default")]] extern const unsigned __rseq_size;
}

namespace baton::os {

std::optional<std::ptrdiff_t> enable_sequences() {
  // glibc registers each thread from version 2.35 on, unless the kernel or an emulator refuses.
  if (!&__rseq_size || __rseq_size == 0 ||
      !system_call(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ, 0, 0)) {
    return std::nullopt;
  }
  return __rseq_offset + static_cast<std::ptrdiff_t>(offsetof(rseq, rseq_cs));
}

bool process_barrier() {
  return system_call(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ, 0, 0);
}

}  // namespace baton::os
