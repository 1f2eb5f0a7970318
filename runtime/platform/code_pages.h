// Memory for code that the runtime makes.
#pragma once

#include <cstdint>
#include <span>

#pragma GCC visibility push(hidden)
namespace baton::os {

// An executable copy of `code`, which is never writable from then on and never freed. Null if the
// system has no memory for it or allows no new code.
const std::uint8_t* map_code(std::span<const std::uint8_t> code);

}  // namespace baton::os
#pragma GCC visibility pop
