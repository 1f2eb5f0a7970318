// What a class's methods imply for making and disposing of its instances: which messages can be
// skipped, and which constructors and destructors run. Worked out on demand.
#pragma once

#include <span>

#include "classes/class_state.h"
#include "platform/os.h"

namespace baton {

struct InstancePlan : layout::Plan {
  bool fits_cell() const { return alignment <= os::default_alignment && !aligned_at_isa; }
  std::span<const Method> constructors() const {
    return {reinterpret_cast<const Method*>(this + 1), constructor_count};
  }
  std::span<const Method> destructors() const {
    return {constructors().data() + constructor_count, destructor_count};
  }
};

// Locks: none held.
[[gnu::cold]] void derive_traits(Class cls);

// Locks: none held.
inline const InstancePlan& plan_of(Class cls) {
  // Acquires, paired with the releases in derive_traits() and make_plan().
  if (!(cls->flags.load(std::memory_order_acquire) & class_flag::traits_known)) [[unlikely]]
    derive_traits(cls);
  return *cls->state->plan.load(std::memory_order_acquire);
}

}  // namespace baton
