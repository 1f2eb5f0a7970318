// Making instances. Each is a malloc block that starts with its count word.
#include <objc/objc-arc.h>

#include <cstring>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "dispatch/initialize.h"
#include "dispatch/lookup.h"
#include "lifetime/cell_cache.h"
#include "lifetime/ownable.h"
#include "lifetime/owner.h"
#include "lifetime/placed_objects.h"
#include "lifetime/traits.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/seams.h"
#include "support/watch.h"

namespace baton {
namespace {

// After a constructor threw: destroys the ivars of the classes above the one that it belongs to.
void destruct_above(id object, Method failed) {
  Vector<Method> destructors;
  {
    const LockGuard guard(locks.classes);
    bool above = false;
    for (Class cls = isa_of(object); cls; cls = cls->superclass) {
      Method destructor = above ? find_own_method(cls, name_cxx_destruct) : nullptr;
      if (destructor) destructors.push_back(destructor);
      above = above || find_own_method(cls, name_cxx_construct) == failed;
    }
  }
  for (Method destructor : destructors) call_method(destructor, object);
}

// If a constructor throws, the object is destroyed and, unless it is a placed one, freed.
void construct(id object, const InstancePlan& plan) {
  Method running = nullptr;
  const ScopeExit undo([&] {
    if (!running) return;
    CountWord& word = count_word(counted_address(object));
    atomic_word::store_relaxed(word, atomic_word::load_relaxed(word).dying());
    clear_weak_references(object);
    destruct_above(object, running);
    remove_associations(object);
    if (remove_placed_object(object)) return;
    free_object(object, &word);
  });
  for (Method constructor : plan.constructors()) call_method(running = constructor, object);
  running = nullptr;
}

void* allocate_zeroed(std::size_t size, std::size_t alignment) {
  if (alignment <= os::default_alignment) return os::allocate_zeroed_memory(size);
  void* memory = os::allocate_memory(size, alignment);
  return memory ? std::memset(memory, 0, size) : nullptr;
}

[[gnu::noinline]] id create_instance_slow(Class cls, std::size_t extra_bytes) {
  if (!cls->has(class_flag::instantiated)) {
    {
      const LockGuard guard(locks.classes);
      if (cls->has(class_flag::counted)) make_ownable(cls);
      cls->set(class_flag::instantiated);
    }
    derive_traits(cls);
  }
  const InstancePlan& plan = plan_of(cls);
  const auto size = static_cast<std::size_t>(cls->instance_size);
  if (extra_bytes > PTRDIFF_MAX - size - sizeof(CountWord)) return nullptr;
  const std::size_t payload = size + extra_bytes;
  const Tag owner = birth_tag(cls->flags.load(std::memory_order_relaxed));

  id object = nullptr;
  if (payload <= largest_cached_payload && plan.fits_cell() && !options.no_allocation_cache) {
    void* cell = take_cell(size_class_for(payload));
    if (!cell) return nullptr;
    object = fast::set_up(cell, cls, owner, size_class_for(payload) * cell_step);
  } else {
    auto* word = static_cast<CountWord*>(
        plan.aligned_at_isa ? allocate_padded(payload, plan.alignment)
                            : allocate_zeroed(sizeof(CountWord) + payload, plan.alignment));
    if (!word) return nullptr;
    *word = CountWord::fresh(owner, plan.aligned_at_isa ? padded_size_class : 0);
    object = reinterpret_cast<id>(word + 1);
    object->isa = cls;
  }
  // Left by an earlier object at this address that was never destructed.
  if (cls->has(class_flag::placed)) remove_placed_object(object);
  if (plan.constructor_count) construct(object, plan);
  if (options.watch_lifetimes) watch_birth(object, payload);
  return object;
}

[[gnu::noinline]] id create_uncached(Class cls, std::size_t size_class) {
  const Tag owner = birth_tag(cls->flags.load(std::memory_order_relaxed));
  void* cell = take_cell(size_class);
  return cell ? fast::set_up(cell, cls, owner, size_class * cell_step) : nullptr;
}

// With extra bytes, or with none in this thread's cache.
[[gnu::noinline]] id create_otherwise(Class cls, std::size_t extra_bytes) {
  if (!cls) return nullptr;
  const std::uintptr_t flags = cls->flags.load(std::memory_order_relaxed);
  const std::size_t payload = static_cast<std::size_t>(cls->instance_size) + extra_bytes;
  if (!(flags & class_flag::fast_size) || extra_bytes > largest_cached_payload ||
      payload > largest_cached_payload) [[unlikely]] {
    return create_instance_slow(cls, extra_bytes);
  }
  id object = fast::try_create(cls, flags, size_class_for(payload) * cell_step);
  return object ? object : create_uncached(cls, size_class_for(payload));
}

// Sends +alloc or +allocWithZone:, unless that turns out to be needless.
template <KnownName Name, typename... Zone>
[[gnu::noinline]] id send_alloc(Class cls) {
  id receiver = as_object(cls);
  if (object_isClass(receiver) && !cls->is_meta()) {
    objc_send_initialize(receiver);
    if (!cls->isa->has(class_flag::traits_known)) derive_traits(cls->isa);
    if (cls->isa->has(class_flag::trivial_alloc)) return create_otherwise(cls, 0);
  }
  return send<id, Name>(receiver, Zone{}...);
}

template <KnownName Name, typename... Zone>
id alloc_otherwise(Class cls) {
  return fast::skips_alloc(cls) ? create_otherwise(cls, 0) : send_alloc<Name, Zone...>(cls);
}

[[gnu::noinline]] id alloc_then_init(Class cls) {
  id object = alloc_otherwise<name_alloc>(cls);
  if (is_in_memory(object) && isa_of(object)->has(class_flag::trivial_init)) return object;
  return send<id, name_init>(object);
}

}  // namespace
}  // namespace baton

using namespace baton;

id class_createInstance(Class cls, size_t extraBytes) {
  return fast::create_instance<create_otherwise>(cls, extraBytes);
}

id objc_constructInstance(Class cls, void* bytes) {
  if (!cls || !is_in_memory(bytes)) return nullptr;
  id object = static_cast<id>(bytes);
  add_placed_object(object, cls);
  object->isa = cls;
  construct(object, plan_of(cls));
  return object;
}

extern "C" {

OBJC_PUBLIC id objc_alloc(Class cls) { return fast::alloc<alloc_otherwise<name_alloc>>(cls); }

OBJC_PUBLIC id objc_allocWithZone(Class cls) {
  return fast::alloc<alloc_otherwise<name_alloc_with_zone, void*>>(cls);
}

OBJC_PUBLIC id objc_alloc_init(Class cls) {
  return fast::alloc_init<alloc_then_init>(
      cls, [](id object, SEL init) { return send<id>(object, init); });
}
}
