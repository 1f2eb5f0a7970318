// POSIX has no way to ask whether an address is a malloc block's. The reports then say that they
// cannot follow such blocks.
#include "platform/posix/services.h"

namespace baton::os {

std::size_t read_heap_block_size(MemoryView&, std::uintptr_t) { return 0; }

void wipe_freed_memory() {}

}  // namespace baton::os
