// The names of classes and aliases, which are read without a lock.
//
// A reader may be looking at a name whose class has gone, so none is freed. It is used again for
// another text that fits, keeping its place in the list, and a reader that this may have misled
// starts again.
#pragma once

#include "abi/class.h"
#include "support/locks.h"
#include "support/name_table.h"

namespace baton {

// Each acquire is paired with the release that stores the same field.
struct ClassName {
  Named name;
  std::atomic<Class> named;
  std::atomic<Class> aliased;
  ClassName* older;
  // Locks: classes, for the rest.
  ClassName* older_alias;
  bool is_spare;
  bool is_pinned;  // It keeps its text for ever.

  Class cls() const { return named.load(std::memory_order_acquire); }
  Class alias() const { return aliased.load(std::memory_order_acquire); }
};

namespace detail {
inline constinit NameTable<ClassName> class_names;
inline constinit std::atomic<ClassName*> newest_class_name{nullptr};
// Odd while names are being taken out or used again.
inline constinit std::atomic<std::uint32_t> class_name_changes{0};
}  // namespace detail

// This needs the lock, or a call of read_class_names() around them and all use of the result.
[[gnu::always_inline]] inline ClassName* find_class_name(const char* text) {
  return detail::class_names.find(Named::of(text));
}
inline ClassName* newest_class_name() {
  return detail::newest_class_name.load(std::memory_order_acquire);
}

[[gnu::always_inline]] inline auto read_class_names(auto read) {
  for (unsigned attempt = 0;; back_off(attempt++)) {
    // The acquire is paired with the release at the end of a change, and the fence with the one at
    // its start.
    const std::uint32_t before = detail::class_name_changes.load(std::memory_order_acquire);
    const auto result = read();
    std::atomic_thread_fence(std::memory_order_acquire);
    if ((before & ~1U) == detail::class_name_changes.load(std::memory_order_relaxed)) [[likely]]
      return result;
  }
}

// Locks: classes, for both.
ClassName& make_class_name(const char* text);
// After a class has gone. Now and then this makes the names that mean nothing spare.
void collect_class_names();

}  // namespace baton
