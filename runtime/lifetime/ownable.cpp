#include "lifetime/ownable.h"

#include <utility>

#include "classes/class_state.h"
#include "classes/objects.h"
#include "lifetime/owner.h"
#include "lifetime/placed_objects.h"
#include "support/locks.h"

namespace baton {
namespace {

using namespace class_flag;

// An object's old isa may be garbage, so it is read only if it is in one of these chains. Only a
// chain's first class may be looked at without the lock.
// Relaxed: a class is made ownable before another thread can be given an instance.
std::atomic<Class>& chain_for(Class cls) {
  constexpr std::size_t size = 2048;
  static constinit std::atomic<Class> chains[size];
  return chains[stripe_of<size>(cls)];
}

void put_first(Class cls) {
  cls->state->next_ownable = chain_for(cls).load(std::memory_order_relaxed);
  chain_for(cls).store(cls, std::memory_order_relaxed);
}

// False if it is not behind `first`.
bool unlink_behind(Class first, Class cls) {
  for (Class before = first; before; before = before->state->next_ownable) {
    if (before->state->next_ownable != cls) continue;
    before->state->next_ownable = cls->state->next_ownable;
    return true;
  }
  return false;
}

bool is_ownable(Class isa) {
  Class first = chain_for(isa).load(std::memory_order_relaxed);
  if (!first || first == isa) [[likely]]
    return first != nullptr;
  const LockGuard guard(locks.classes);
  first = chain_for(isa).load(std::memory_order_relaxed);
  if (!isa || (first != isa && !unlink_behind(first, isa))) return false;
  if (first != isa) put_first(isa);
  return true;
}

// Acquire, paired with the release in disown(): no sequence is using the class's instances.
bool is_disowned(Class cls) { return cls->flags.load(std::memory_order_acquire) & disowned; }

void disown(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (is_disowned(cls)) return;
  cls->clear(fast_owned);
  // Each of them tests that flag inside itself.
  if (cls->has(ownable)) end_all_sequences();
  cls->set(disowned);
}

[[gnu::noinline]] void reconcile(Class owned_old, Class new_class) {
  const LockGuard guard(locks.classes);
  // A subclass, as for observing, can simply follow suit.
  if (owned_old && !is_disowned(owned_old) && !is_disowned(new_class) && new_class->state &&
      (new_class->has(ownable) || descends_from(new_class, visible_class(owned_old)))) {
    return make_ownable(new_class);
  }
  if (owned_old) disown(owned_old);
  disown(new_class);
}

void keep_ownership_sound(Class old, Class new_class) {
  if (!is_ownable(old) || is_disowned(old)) {
    if (!is_disowned(new_class)) reconcile(nullptr, new_class);
  } else if (!new_class->has(ownable) || is_disowned(new_class)) {
    reconcile(old, new_class);
  }
}

}  // namespace

void make_ownable(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (!cpu::Sequences::exist) return;
  if (!std::exchange(state_of(cls).is_chained_as_ownable, true)) put_first(cls);
  cls->set(ownable | (cls->has(plain_word) && !is_disowned(cls) ? fast_owned : 0));
}

void forget_ownable(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (!std::exchange(cls->state->is_chained_as_ownable, false)) return;
  Class first = chain_for(cls).load(std::memory_order_relaxed);
  if (first == cls)
    return chain_for(cls).store(cls->state->next_ownable, std::memory_order_relaxed);
  unlink_behind(first, cls);
}

void prepare_for_class(id object, Class new_class) {
  BATON_ASSERT_NO_LOCK_HELD();
  // So that the object is not taken for a literal.
  if (new_class->has(has_literals) && !new_class->has(instantiated)) new_class->set(instantiated);
  if (cpu::Sequences::exist) keep_ownership_sound(isa_of(object), new_class);
  move_placed_object(object, new_class);
}

}  // namespace baton
