// Associated objects. They belong to the object's address, whatever its class is or becomes.
#include "dispatch/lookup.h"
#include "language/slot_stripe.h"
#include "lifetime/handoff.h"
#include "lifetime/side_tables.h"
#include "support/containers.h"
#include "support/seams.h"

namespace baton {
namespace {

constexpr objc_AssociationPolicy owns_value = 1;
constexpr objc_AssociationPolicy copies_value = 2;
constexpr objc_AssociationPolicy is_atomic = 0x300;

struct Association {
  const void* key;
  id value;
  objc_AssociationPolicy policy;

  id owned_value() const { return policy & owns_value ? value : nullptr; }
};

struct Associations {
  Vector<Association> all;
  Marking marking;

  Association* find(const void* key) {
    const auto found = std::ranges::find(all, key, &Association::key);
    return found == all.end() ? nullptr : &*found;
  }
};

// Locks: slots[stripe].
constinit Lazy<Map<id, Associations*>> tables[stripe_count];

Association* find_association(SlotStripe stripe, id object, const void* key) {
  Associations* associations = find_or_zero(*tables[stripe.index()], object);
  return associations ? associations->find(key) : nullptr;
}

void drop_entry(SlotStripe stripe, id object, Associations* associations) {
  tables[stripe.index()]->erase(object);
  note_removal(object, associations->marking);
  destroy(associations);
}

// Both return the value that is now to be released.
id insert(id object, const Association& fresh) {
  const Marking marking = marking_for(object);
  const SlotStripe stripe(object);
  const LockGuard guard(stripe.lock());
  Associations*& associations = (*tables[stripe.index()])[object];
  if (!associations) {
    associations = create<Associations>(Vector<Association>(), marking);
    note_entry(object, marking, CountWord::Mark::associated);
  }
  Association* old = associations->find(fresh.key);
  if (old) return stripe.settle(std::exchange(*old, fresh).owned_value());
  associations->all.push_back(fresh);
  return nullptr;
}

id erase(id object, const void* key) {
  const SlotStripe stripe(object);
  const LockGuard guard(stripe.lock());
  Associations* associations = find_or_zero(*tables[stripe.index()], object);
  Association* found = associations ? associations->find(key) : nullptr;
  if (!found) return nullptr;
  id old = std::exchange(*found, associations->all.back()).owned_value();
  associations->all.pop_back();
  if (associations->all.empty()) drop_entry(stripe, object, associations);
  return stripe.settle(old);
}

// False if there was nothing to remove.
bool remove_present_associations(id object) {
  Vector<Association> removed;
  {
    const SlotStripe stripe(object);
    const LockGuard guard(stripe.lock());
    Associations* associations = find_or_zero(*tables[stripe.index()], object);
    if (!associations) return false;
    removed.swap(associations->all);
    drop_entry(stripe, object, associations);
    for (Association& association : removed) {
      association.value = stripe.settle(association.owned_value());
    }
  }
  for (const Association& association : removed) release(association.value);
  return true;
}

}  // namespace

void remove_associations(id object) {
  // A value's -dealloc may associate something else.
  while (remove_present_associations(object)) {
  }
}

}  // namespace baton

using namespace baton;

void objc_setAssociatedObject(id object, const void* key, id value, objc_AssociationPolicy policy) {
  if (!object) return;
  if (policy & owns_value)
    value = policy & copies_value ? send<id, name_copy>(value) : retain(value);
  release(value ? insert(object, {key, value, policy}) : erase(object, key));
}

id objc_getAssociatedObject(id object, const void* key) {
  for (; object; object = object_getPrototype_np(object)) {
    const SlotStripe stripe(object);
    id borrowed = nullptr;
    id retained = stripe.load_retained([&]() -> id {
      const Association* found = find_association(stripe, object, key);
      if (found && (found->policy & is_atomic)) return found->value;
      if (found) borrowed = found->value;
      return nullptr;
    });
    if (retained) return autorelease(retained, BATON_RESULT_RECEIVER());
    if (borrowed) return borrowed;
  }
  return nullptr;
}

void objc_removeAssociatedObjects(id object) { remove_present_associations(object); }
