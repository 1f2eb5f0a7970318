#include "lifetime/traits.h"

#include <algorithm>
#include <cstring>

#include "classes/class_state.h"
#include "classes/methods.h"

#include "lifetime/cell_cache.h"
#include "support/locks.h"

namespace baton {
namespace {

// Whether the method that the class itself has, or else the one that it inherits, needs a message.
// A class object heeds only class methods: its root's are meant for instances, and may write to
// them.
bool overrides(Class cls, Method own, bool superclass_does) {
  if (own) return cls->is_meta() || !is_vouched_for({own, cls}, cls, name_arc_compliant);
  return superclass_does && cls->superclass->is_meta() == cls->is_meta();
}

// Needs only the class's own methods, since this is done for every class as it loads.
std::uintptr_t derive_counting_flags(Class cls) {
  using namespace class_flag;
  static constinit const ClassState none{};
  ClassState& state = *cls->state;
  const ClassState& above = cls->superclass ? *cls->superclass->state : none;
  state.overrides_retain =
      overrides(cls, find_own_method(cls, name_retain), above.overrides_retain);
  state.overrides_release =
      overrides(cls, find_own_method(cls, name_release), above.overrides_release);
  state.overrides_autorelease =
      overrides(cls, find_own_method(cls, name_autorelease), above.overrides_autorelease);

  const bool is_block = cls->has(heap_block);
  const bool is_bare = cls->has(immortal) && !cls->is_meta();
  std::uintptr_t flags = 0;
  if (is_block || !(state.overrides_retain || (state.overrides_release && !is_bare)))
    flags |= counted;
  if (is_block || is_bare || !state.overrides_autorelease) flags |= pooled;
  if (options.watch_lifetimes || cls->has(immortal | placed | has_literals)) return flags;
  if (!(flags & counted)) return flags | plain_word;
  return flags | plain_word | fast_counted |
         ((flags & pooled) && !options.no_handoff ? fast_pooled : 0);
}

std::uintptr_t derive_weak_flags(Class cls) {
  using namespace class_flag;
  if (cls->is_meta()) return 0;
  const std::uintptr_t inherited =
      cls->superclass ? cls->superclass->flags.load(std::memory_order_relaxed) : 0;
  return (inherited & (vets_weak_stores | vets_weak_loads)) |
         (find_own_method(cls, name_allows_weak_reference) ? vets_weak_stores : 0) |
         (find_own_method(cls, name_retain_weak_reference) ? vets_weak_loads : 0);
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
  constexpr std::uintptr_t unusual = hidden | placed | immortal | has_literals | heap_block;
  const InstancePlan header{{constructor_count, collect(name_cxx_destruct), cls->state->alignment,
                             cls->state->aligned_at_isa,
                             cls->has(unusual) || options.watch_lifetimes}};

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
  if (is_trivial(cls, name_init)) flags |= trivial_init;
  if (options.watch_lifetimes || cls->has(placed | has_literals)) return flags;

  static_assert(largest_cached_payload <= fast_size && fast_size % cell_step == 0);
  const auto size = static_cast<std::size_t>(cls->instance_size);
  if (cls->has(instantiated) && !options.no_allocation_cache && plan.constructor_count == 0 &&
      plan.fits_cell() && size <= largest_cached_payload) {
    flags |= size_class_for(size) * cell_step;
  }
  if (!plan.needs_care && plan.destructor_count == 0) flags |= fast_disposed;
  return flags;
}

}  // namespace

void refresh_traits(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (!cls->state) return;
  std::uintptr_t counting = derive_counting_flags(cls) | derive_weak_flags(cls);
  if ((counting & class_flag::fast_counted) && !(counting & class_flag::vets_weak_loads))
    counting |= class_flag::fast_loaded;
  if ((counting & class_flag::plain_word) && cls->has(class_flag::ownable) &&
      !cls->has(class_flag::disowned))
    counting |= class_flag::fast_owned;
  refresh_resolvers(cls);
  // In one step, for signal handlers and other threads that are counting meanwhile.
  std::uintptr_t flags = cls->flags.load(std::memory_order_relaxed);
  while (!cls->flags.compare_exchange_weak(flags, (flags & ~class_flag::derived) | counting,
                                           std::memory_order_relaxed)) {
  }
  cls->dealloc.store(nullptr, std::memory_order_relaxed);
}

void derive_traits(Class cls) {
  BATON_ASSERT_NO_LOCK_HELD();
  const LockGuard guard(locks.classes);
  state_of(cls);
  // This releases, paired with the acquires in plan_of() and skips_alloc().
  cls->set(derive_flags(cls, *make_plan(cls)));
}

}  // namespace baton
