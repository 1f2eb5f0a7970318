// Memory straight from the system, which a signal handler may ask for.
#pragma once

#include <cstddef>

#pragma GCC visibility push(hidden)
namespace baton::os {

// Zeroed, or null. Leaves errno as it was.
void* map_pages(std::size_t size);
void unmap_pages(void* pages, std::size_t size);

}  // namespace baton::os
#pragma GCC visibility pop
