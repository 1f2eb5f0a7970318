#include "lifetime/traits.h"

#include <algorithm>
#include <cstring>

#include "classes/class_state.h"
#include "classes/methods.h"

#include "lifetime/block_cache.h"
#include "support/locks.h"

namespace baton {
namespace {

// Whether the runtime may do the work of this method itself.
bool leaves_to_runtime(Class cls, KnownName name) {
  const FoundMethod found = find_method(cls, name);
  return !found || is_vouched_for(found, found.owner, name_arc_compliant);
}

bool is_trivial(Class cls, KnownName name) {
  const FoundMethod found = find_method(cls, name);
  return found &&
         is_vouched_for(found, found.owner->state->plain_class->isa, name_trivial_alloc_init);
}

// Not before +initialize has returned, and a race checker must see each +alloc come after that.
bool has_trivial_alloc(Class meta) {
  return meta->has(class_flag::ready) && !options.checkers.races && is_trivial(meta, name_alloc) &&
         (!find_method(meta, name_alloc_with_zone) || is_trivial(meta, name_alloc_with_zone));
}

const InstancePlan* make_plan(Class cls) {
  Vector<Method> methods;
  const auto collect = [&](KnownName name) {
    const std::size_t before = methods.size();
    for (Class ancestor = cls; ancestor; ancestor = ancestor->superclass) {
      if (Method method = find_own_method(ancestor, name)) methods.push_back(method);
    }
    return static_cast<std::uint32_t>(methods.size() - before);
  };
  const std::uint32_t constructor_count = collect(name_cxx_construct);
  std::ranges::reverse(methods);
  using namespace class_flag;
  constexpr std::uintptr_t unusual = hidden | placed | immortal | heap_block;
  const InstancePlan header{constructor_count, collect(name_cxx_destruct), cls->state->alignment,
                            cls->state->aligned_at_isa,
                            cls->has(unusual) || options.watch_lifetimes};

  // Another thread may be following the last plan, so it is never freed; mostly it still holds.
  const InstancePlan* plan = cls->state->plan.load(std::memory_order_relaxed);
  if (plan && std::memcmp(plan, &header, sizeof header) == 0 &&
      std::equal(methods.begin(), methods.end(), plan->constructors().data())) {
    return plan;
  }
  void* memory = own_memory(cls, sizeof header + methods.size() * sizeof(Method));
  auto* fresh = new (memory) InstancePlan(header);
  std::ranges::copy(methods, reinterpret_cast<Method*>(fresh + 1));
  // Release, paired with the acquire in plan_of().
  cls->state->plan.store(fresh, std::memory_order_release);
  return fresh;
}

std::uintptr_t derive_flags(Class cls, const InstancePlan& plan) {
  using namespace class_flag;
  std::uintptr_t flags = traits_known;
  if (cls->is_meta() && has_trivial_alloc(cls)) flags |= trivial_alloc;
  if (cls->has(immortal)) return flags;
  const bool is_block = cls->has(heap_block);
  if (is_block || (leaves_to_runtime(cls, name_retain) && leaves_to_runtime(cls, name_release))) {
    flags |= counted;
  }
  if (is_block || leaves_to_runtime(cls, name_autorelease)) flags |= pooled;
  if (is_trivial(cls, name_init)) flags |= trivial_init;
  if (options.watch_lifetimes || cls->has(placed)) return flags;

  if (flags & counted) flags |= fast_counted;
  if (flags & pooled) flags |= fast_pooled;
  static_assert(largest_cached_payload <= fast_size && fast_size % grain == 0);
  const auto size = static_cast<std::size_t>(cls->instance_size);
  if (cls->has(instantiated) && !options.no_allocation_cache && plan.constructor_count == 0 &&
      plan.fits_cached_block() && size <= largest_cached_payload) {
    flags |= size_class_for(size) * grain;
  }
  if (!plan.needs_care && plan.destructor_count == 0) flags |= fast_disposed;
  return flags;
}

}  // namespace

std::uintptr_t derive_traits(Class cls) {
  const LockGuard guard(locks.classes);
  state_of(cls);
  // This releases, paired with the acquires in plan_of() and skips_alloc().
  cls->set(derive_flags(cls, *make_plan(cls)));
  return cls->flags.load(std::memory_order_relaxed);
}

}  // namespace baton
