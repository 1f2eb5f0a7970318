// Associated objects. They belong to the object's address, whatever its class is or becomes.
//
// Selectors of one name are one key, although they are several pointers.
#include "language/associations.h"

#include "language/copying.h"
#include "language/reference_stripe.h"
#include "lifetime/handoff.h"
#include "lifetime/side_tables.h"
#include "support/containers.h"
#include "support/seams.h"
#include "types/selector_addresses.h"

namespace baton {
namespace {

constexpr objc_AssociationPolicy owns_value = 1;
constexpr objc_AssociationPolicy copies_value = 2;
constexpr objc_AssociationPolicy is_atomic = 0x300;

struct Association {
  const void* key;
  id value;
  std::uint32_t policy;
  NameId name = 0;  // If the key is a selector.

  id owned_value() const { return policy & owns_value ? value : nullptr; }
};

struct Associations {
  Vector<Association> all;
  Marking marking;
  bool has_had_selector = false;

  Association* find(const void* key) {
    // The newest first: what is set for a short while is soon cleared.
#pragma unroll 4
    for (std::size_t i = all.size(); i > 0; --i) {
      if (all[i - 1].key == key) return &all[i - 1];
    }
    return has_had_selector ? find_by_name(key) : nullptr;
  }

  [[gnu::noinline]] Association* find_by_name(const void* key) {
    const NameId name = name_at_address(key);
    const auto found = name ? std::ranges::find(all, name, &Association::name) : all.end();
    if (found == all.end()) return nullptr;
    // A getter asks more often than a setter, and so finds its own pointer.
    found->key = key;
    return &*found;
  }

  void add(Association fresh) {
    fresh.name = name_at_address(fresh.key);
    has_had_selector |= fresh.name != 0;
    // Most objects have one or two. One that has a third tends to get several.
    if (all.size() == 2) all.reserve(8);
    all.push_back(fresh);
  }
};

// Locks: references[stripe].
constinit Lazy<Map<id, Associations*>> tables[stripe_count];

Association* find_association(ReferenceStripe stripe, id object, const void* key) {
  BATON_ASSERT_HELD(stripe.lock());
  Associations* associations = find_or_zero(*tables[stripe.index()], object);
  return associations ? associations->find(key) : nullptr;
}

void drop_entry(ReferenceStripe stripe, id object, Associations* associations) {
  tables[stripe.index()]->erase(object);
  note_removal(object, associations->marking);
  destroy(associations);
}

// Both return the value that is now to be released.
id insert(id object, Association fresh) {
  const Marking marking = marking_for(object);
  const ReferenceStripe stripe(object);
  const LockGuard guard(stripe.lock());
  Associations*& associations = (*tables[stripe.index()])[object];
  if (!associations) {
    associations = create<Associations>(Vector<Association>(), marking);
    note_entry(object, marking, CountWord::Mark::associated);
  }
  Association* old = associations->find(fresh.key);
  if (old) {
    fresh.name = old->name;
    return stripe.settle(std::exchange(*old, fresh).owned_value());
  }
  associations->add(fresh);
  return nullptr;
}

id erase(id object, const void* key) {
  const ReferenceStripe stripe(object);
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
    const ReferenceStripe stripe(object);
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

bool list_owned_associations(Vector<OwnedAssociation>& list) {
  for (std::size_t stripe = 0; stripe < stripe_count; ++stripe) {
    const LockGuard guard(locks.references[stripe], LockGuard::IfAvailable{patience_of_reports});
    if (!guard) return false;
    for (const auto& [object, associations] : *tables[stripe]) {
      for (const Association& association : associations->all) {
        if (association.owned_value()) list.push_back({object, association.value});
      }
    }
  }
  return true;
}

std::span<const std::byte> association_tables() { return std::as_bytes(std::span(tables)); }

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
    value = policy & copies_value ? copy_of<name_copy>(value) : retain(value);
  release(value ? insert(object, {key, value, static_cast<std::uint32_t>(policy)})
                : erase(object, key));
}

id objc_getAssociatedObject(id object, const void* key) {
  for (; object; object = object_getPrototype_np(object)) {
    const ReferenceStripe stripe(object);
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
