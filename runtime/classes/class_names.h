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

  Class cls() const { return named.load(std::memory_order_acquire); }
  Class alias() const { return aliased.load(std::memory_order_acquire); }
};

namespace detail {
inline constinit NameTable<ClassName> class_names;
inline constinit std::atomic<ClassName*> newest_class_name{nullptr};
// Odd while names are being taken out or used again.
inline constinit std::atomic<std::uint32_t> class_name_changes{0};
}  // namespace detail

// This needs the lock, or a ClassNamesReading that still holds once the result has been used.
[[gnu::always_inline]] inline ClassName* find_class_name(Named named) {
  return detail::class_names.find(named);
}
inline ClassName* newest_class_name() {
  return detail::newest_class_name.load(std::memory_order_acquire);
}

class ClassNamesReading {
 public:
  // Whether no name has changed since this was made. The fence is paired with the one at the start
  // of a change.
  bool holds() const {
    std::atomic_thread_fence(std::memory_order_acquire);
    return (before_ & ~1U) == detail::class_name_changes.load(std::memory_order_relaxed);
  }

 private:
  // Acquire, paired with the release at the end of a change.
  std::uint32_t before_ = detail::class_name_changes.load(std::memory_order_acquire);
};

// Locks: classes, for both.
ClassName& make_class_name(const char* text);
// After a class has gone. Now and then this makes the names that mean nothing spare.
void collect_class_names();

}  // namespace baton
