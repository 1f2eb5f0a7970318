// Where selectors lie, so that one can be told from any other pointer without reading that.
#pragma once

#include <cstddef>

#include "types/selectors.h"

namespace baton {

// `count` places, `stride` bytes apart, that last for ever. Each is zero or a registered selector.
// Locks: selectors.
void add_selector_places(const void* first, std::size_t count, std::size_t stride);

// 0 unless the pointer is a selector. Needs no lock.
NameId name_at_address(const void* pointer);

}  // namespace baton
