// POSIX has no restartable sequences, so counts are atomic and no barrier is ever asked for.
#include "platform/port.h"

namespace baton::os {

std::optional<std::ptrdiff_t> enable_sequences() { return std::nullopt; }

bool process_barrier() { return false; }

}  // namespace baton::os
