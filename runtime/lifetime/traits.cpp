#include "lifetime/traits.h"

#include <algorithm>
#include <cstring>

#include "classes/class_state.h"
#include "classes/methods.h"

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
  const InstancePlan*& plan = cls->state->last_plan;
  if (plan && std::memcmp(plan, &header, sizeof header) == 0 &&
      std::equal(methods.begin(), methods.end(), plan->constructors().data())) {
    return plan;
  }
  void* memory = own_memory(cls, sizeof header + methods.size() * sizeof(Method));
  auto* fresh = new (memory) InstancePlan(header);
  std::ranges::copy(methods, reinterpret_cast<Method*>(fresh + 1));
  return plan = fresh;
}

std::uintptr_t derive_flags(Class cls, const InstancePlan& plan) {
  using namespace class_flag;
  std::uintptr_t flags = traits_known;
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
  if (cls->has(instantiated) && !options.no_allocation_cache && plan.constructor_count == 0 &&
      plan.fits_cached_block()) {
    flags |= fast_allocated;
  }
  return flags;
}

}  // namespace

Traits derive_traits(Class cls) {
  const LockGuard guard(locks.classes);
  state_of(cls);
  const InstancePlan* plan = make_plan(cls);
  // Release, paired with the acquire in plan_of().
  cls->plan.store(plan, std::memory_order_release);
  cls->set(derive_flags(cls, *plan));
  return {cls->flags.load(std::memory_order_relaxed), plan};
}

bool has_trivial_alloc(Class meta) {
  if (!meta->has(class_flag::traits_known)) {
    const LockGuard guard(locks.classes);
    if (!meta->has(class_flag::ready)) return false;
    const bool trivial =
        is_trivial(meta, name_alloc) &&
        (!find_method(meta, name_alloc_with_zone) || is_trivial(meta, name_alloc_with_zone));
    meta->set(class_flag::traits_known | (trivial ? std::uintptr_t{class_flag::trivial_alloc} : 0));
  }
  return meta->has(class_flag::trivial_alloc);
}

}  // namespace baton
