// What a class's methods imply for its instances' lifetimes: which messages can be skipped, and
// which constructors and destructors run. Worked out on demand and dropped when methods change.
#pragma once

#include <span>

#include "classes/class_state.h"
#include "platform/os.h"

namespace baton {

// Followed by the methods, each kind in the order in which it runs.
struct InstancePlan {
  std::uint32_t constructor_count;
  std::uint32_t destructor_count;
  std::uint32_t alignment;
  std::uint16_t aligned_at_isa;
  std::uint16_t needs_care;  // Disposal must take its slow path.

  bool fits_cached_block() const {
    return alignment <= os::default_block_alignment && !aligned_at_isa;
  }
  std::span<const Method> constructors() const {
    return {reinterpret_cast<const Method*>(this + 1), constructor_count};
  }
  std::span<const Method> destructors() const {
    return {constructors().data() + constructor_count, destructor_count};
  }
};

// Returns the class's flags. Locks: none held.
[[gnu::cold]] std::uintptr_t derive_traits(Class cls);

// The class's flags, with those of class_flag::derived valid. Locks: none held.
inline std::uintptr_t traits_of(Class cls) {
  const std::uintptr_t flags = cls->flags.load(std::memory_order_relaxed);
  return flags & (class_flag::traits_known | class_flag::immortal) ? flags : derive_traits(cls);
}

// Locks: none held.
inline const InstancePlan& plan_of(Class cls) {
  // Acquires, paired with the releases in derive_traits() and make_plan().
  if (!(cls->flags.load(std::memory_order_acquire) & class_flag::traits_known)) [[unlikely]]
    derive_traits(cls);
  return *cls->state->plan.load(std::memory_order_acquire);
}

}  // namespace baton
