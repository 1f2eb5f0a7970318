// Whether an object has an entry in a side table, so that most deaths look in none.
//
// A counted object says so in its count word. An object that counts for itself may have no such
// word, so those are tallied by address in a filter, which may err towards yes.
#pragma once

#include "abi/class.h"
#include "fast/objects.h"
#include "support/locks.h"

namespace baton {

enum class Marking : std::uint8_t {
  in_word,
  in_filter,
  none,  // The object is immortal.
};

namespace detail {
inline constexpr std::size_t filter_size = 2048;
inline constinit std::atomic<std::uint32_t> filter[filter_size]{};
}  // namespace detail

// Relaxed throughout: an entry is made through a reference, which is released before the death.
inline bool is_in_filter(const void* object) {
  using namespace detail;
  if (!fast::host::has_unmarked_entries()) [[likely]]
    return false;
  return filter[stripe_of<filter_size>(object)].load(std::memory_order_relaxed) != 0;
}

inline bool may_have_entry(const void* object, CountWord word, CountWord::Mark mark) {
  return word.has(mark) || is_in_filter(object);
}

// Locks: none held.
Marking marking_for(id object);
// When an entry is made, and when it is removed.
void note_entry(id object, Marking marking, CountWord::Mark mark);
void note_removal(id object, Marking marking);

}  // namespace baton
