#include "lifetime/ownable.h"

#include "classes/class_state.h"
#include "classes/objects.h"
#include "lifetime/owner.h"
#include "lifetime/placed_objects.h"
#include "support/locks.h"

namespace baton {
namespace {

using namespace class_flag;

// An object's old isa may be garbage, so it is read only if it is one of these.
constinit Lazy<Set<Class>> ownable_classes;

// Null if no ownable class has ever had this place. Otherwise mostly the last one asked about.
// Relaxed: a class is made ownable before another thread can be given an instance.
std::atomic<Class>& shortcut_for(Class cls) {
  constexpr std::size_t size = 2048;
  static constinit std::atomic<Class> shortcuts[size];
  return shortcuts[stripe_of<size>(cls)];
}

bool is_ownable(Class isa) {
  Class known = shortcut_for(isa).load(std::memory_order_relaxed);
  if (!known || known == isa) [[likely]]
    return known != nullptr;
  const LockGuard guard(locks.classes);
  if (!ownable_classes->contains(isa)) return false;
  shortcut_for(isa).store(isa, std::memory_order_relaxed);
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
  ownable_classes->insert(cls);
  shortcut_for(cls).store(cls, std::memory_order_relaxed);
  cls->set(ownable | (cls->has(plain_word) && !is_disowned(cls) ? fast_owned : 0));
}

void forget_ownable(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  // Any other pointer sends the next question to the set.
  if (ownable_classes->erase(cls))
    shortcut_for(cls).store(reinterpret_cast<Class>(&ownable_classes), std::memory_order_relaxed);
}

void prepare_for_class(id object, Class new_class) {
  BATON_ASSERT_NO_LOCK_HELD();
  // So that the object is not taken for a literal.
  if (new_class->has(has_literals) && !new_class->has(instantiated)) new_class->set(instantiated);
  if (cpu::Sequences::exist) keep_ownership_sound(isa_of(object), new_class);
  move_placed_object(object, new_class);
}

}  // namespace baton
