// The names of all the methods that a class has or inherits, a bit for each. A class gets this set
// when it is first asked about a method, so questions that fail take no further memory and no lock.
#pragma once

#include "classes/class_state.h"
#include "types/selectors.h"

namespace baton {

// Followed by the addresses of its pages, which are null where no name has been.
struct NameSet {
  static constexpr NameId word_bits = 8 * sizeof(std::uintptr_t);
  static constexpr NameId page_bits = 4096;
  using Page = std::atomic<std::uintptr_t>;  // The first of its words.

  std::size_t page_count;

  std::atomic<Page*>& page(std::size_t index) const {
    return reinterpret_cast<std::atomic<Page*>*>(const_cast<NameSet*>(this) + 1)[index];
  }

  bool contains(NameId name) const {
    if (name / page_bits >= page_count) return false;
    // Acquire, paired with the release in word_for(). The bit itself guards nothing.
    const Page* words = page(name / page_bits).load(std::memory_order_acquire);
    return words && (words[name % page_bits / word_bits].load(std::memory_order_relaxed) >>
                     name % word_bits) &
                        1;
  }
};

// Null if the class has none yet. Acquire, paired with the releases in name_set.cpp.
inline const NameSet* name_set_of(Class cls) {
  return state_of(cls).names.load(std::memory_order_acquire);
}

// The same for a reader without the lock: null too if the set may be incomplete.
inline const NameSet* settled_name_set_of(Class cls) {
  return NamesChanging::any() ? nullptr : name_set_of(cls);
}

// Locks: classes, for all of these.
void fill_name_set(Class cls);
// If the class has a set.
void add_to_name_set(Class cls, NameId name);
// For any set that the class owns, which may be null.
void add_name(Class cls, std::atomic<const NameSet*>& place, NameId name);
void remove_all_names(const NameSet* set);

}  // namespace baton
