// Waiting on a word, with a futex.
#include <linux/futex.h>

#include <climits>

#include "platform/linux/system_call.h"
#include "platform/port.h"

namespace baton::os {

void wait_while_equal(std::atomic<std::uint32_t>& word, std::uint32_t expected) {
  system_call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, nullptr);
}

void wake_one(std::atomic<std::uint32_t>& word) {
  system_call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1);
}

void wake_all(std::atomic<std::uint32_t>& word) {
  system_call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

}  // namespace baton::os
