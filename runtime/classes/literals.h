// String literals. They have no count word, though other instances of their class do.
#pragma once

#include <atomic>
#include <cstdint>

#include "abi/class.h"

namespace baton {

// The memory from `begin` to `end` belongs to an image, and holds literals. Locks: classes.
void add_literal_range(const void* begin, const void* end);

// Locks: classes.
void note_literals_of(Class cls);

namespace detail {
// Pages that are known to hold literals, by their numbers' low bits. Images are never unloaded, so
// an entry stays true, and relaxed order will do.
inline constinit std::atomic<std::uintptr_t> literal_pages[128]{};
inline constexpr int literal_page_shift = 12;

bool find_among_literals(std::uintptr_t address);
}  // namespace detail

inline bool lies_among_literals(const void* object) {
  using namespace detail;
  const auto address = reinterpret_cast<std::uintptr_t>(object);
  const std::uintptr_t page = address >> literal_page_shift;
  return literal_pages[page % std::size(literal_pages)].load(std::memory_order_relaxed) == page ||
         find_among_literals(address);
}

}  // namespace baton
