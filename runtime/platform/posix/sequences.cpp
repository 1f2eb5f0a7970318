// Without restartable sequences, counts are atomic and no barrier is ever asked for.
#include "platform/port.h"

namespace baton::os {

std::optional<std::ptrdiff_t> find_sequence_word() { return std::nullopt; }
bool thread_has_sequences() { return false; }
bool enable_process_barrier() { return false; }
bool is_barrier_quick_to_enable() { return true; }
bool process_barrier() { return false; }
int thread_number() { return 0; }
bool is_off_processor(int) { return false; }

}  // namespace baton::os
