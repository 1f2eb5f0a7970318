#include "language/hidden_classes.h"

#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "lifetime/placed_objects.h"
#include "support/locks.h"
#include "support/seams.h"

namespace baton {
namespace {

struct HiddenClass : objc_class {
  id owner;  // Null while it is spare.
  id prototype;
  HiddenClass* next_spare;
};

// object_setClass() may meet garbage for an isa, so it asks these instead of reading that. The
// filter needs no lock: an object gets its hidden class before another thread can rely on it.
constexpr std::size_t filter_size = 8192;
constinit std::atomic<bool> filter[filter_size];
constinit Lazy<Set<Class>> all_hidden;  // Locks: classes.

bool may_be_hidden(Class isa) {
  return filter[stripe_of<filter_size>(isa)].load(std::memory_order_relaxed);
}

// Locks: classes.
HiddenClass* own_hidden_class(id object) {
  Class isa = isa_of(object);
  auto* hidden = all_hidden->contains(isa) ? static_cast<HiddenClass*>(isa) : nullptr;
  return hidden && hidden->owner == object ? hidden : nullptr;
}

// Locks: classes.
void take_after(HiddenClass* hidden, Class superclass) {
  constexpr std::uintptr_t inherited =
      class_flag::immortal | class_flag::heap_block | class_flag::placed | class_flag::instantiated;
  hidden->isa = superclass->isa;
  hidden->name = superclass->name;
  hidden->instance_size = superclass->instance_size;
  hidden->state->alignment = superclass->state->alignment;
  hidden->clear(inherited);
  hidden->set(superclass->flags.load(std::memory_order_relaxed) & inherited);
  forget_traits(hidden);
}

// Locks: classes.
HiddenClass* give_hidden_class(id object) {
  Class superclass = isa_of(object);
  Class& spare = state_of(superclass).spare_hidden_class;
  auto* hidden = static_cast<HiddenClass*>(spare);
  if (hidden) {
    spare = hidden->next_spare;
  } else {
    hidden = create<HiddenClass>();
    hidden->superclass = superclass;
    hidden->set(class_flag::hidden);
    add_to_tree(hidden, hidden, Origin::compiled);
    all_hidden->insert(hidden);
    filter[stripe_of<filter_size>(hidden)].store(true, std::memory_order_relaxed);
  }
  take_after(hidden, superclass);
  hidden->owner = object;
  // Release, paired with the address dependency of each load through the isa.
  atomic_word::store_release(object->isa, hidden);
  return hidden;
}

// Where the object's own methods go; null for a small object. Locks: classes.
Class class_for_own_methods(id object) {
  if (!is_in_memory(object)) return nullptr;
  if (isa_of(object)->is_meta()) return isa_of(object);
  HiddenClass* hidden = own_hidden_class(object);
  return hidden ? hidden : give_hidden_class(object);
}

// Keeps the object's own methods on top of its new class. Returns the old visible class.
Class set_class_under_hidden(id object, Class cls) {
  const LockGuard guard(locks.classes);
  Class old = isa_of(object);
  Class visible = all_hidden->contains(old) ? visible_class(old) : old;
  HiddenClass* hidden = own_hidden_class(object);
  if (hidden && !descends_from(cls, hidden)) {
    state_of(cls);
    if (hidden->superclass != cls) move_in_tree(hidden, cls);
    take_after(hidden, cls);
  } else {
    atomic_word::store_release(object->isa, cls);
  }
  return visible;
}

}  // namespace

void remove_hidden_class(id object) {
  id prototype = nullptr;
  {
    const LockGuard guard(locks.classes);
    HiddenClass* hidden = own_hidden_class(object);
    if (!hidden) return;
    MethodList* lists = hidden->methods;
    forget_method_lists(hidden);
    all_methods_changed(hidden);
    while (lists) disown_memory(hidden, std::exchange(lists, lists->next));
    hidden->owner = nullptr;
    prototype = std::exchange(hidden->prototype, nullptr);
    hidden->next_spare = static_cast<HiddenClass*>(
        std::exchange(hidden->superclass->state->spare_hidden_class, hidden));
    atomic_word::store_relaxed(object->isa, visible_class(hidden));
  }
  objc_release(prototype);
}

void free_spare_hidden_classes(Class cls) {
  while (auto* spare = static_cast<HiddenClass*>(cls->state->spare_hidden_class)) {
    free_spare_hidden_classes(spare);
    if (spare->state->first_subclass) return;
    cls->state->spare_hidden_class = spare->next_spare;
    all_hidden->erase(spare);
    remove_from_tree(spare);
    destroy(spare);
  }
}

}  // namespace baton

using namespace baton;

Class object_setClass(id object, Class cls) {
  if (!is_in_memory(object) || !cls) return object_getClass(object);
  carry_placement(object, cls);
  for (;;) {
    Class old = isa_of(object);
    if (may_be_hidden(old)) return set_class_under_hidden(object, cls);
    if (atomic_word::compare_and_swap(object->isa, old, cls)) return old;
  }
}

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char* types) {
  if (!name || !imp) return NO;
  const LockGuard guard(locks.classes);
  Class cls = class_for_own_methods(object);
  return cls && add_method(cls, registered(name), imp, types);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char* types) {
  if (!name || !imp) return nullptr;
  const LockGuard guard(locks.classes);
  Class cls = class_for_own_methods(object);
  return cls ? replace_method(cls, registered(name), imp, types) : nullptr;
}

id object_clone_np(id prototype) {
  constexpr std::uintptr_t uncloneable = class_flag::immortal | class_flag::heap_block;
  if (!is_in_memory(prototype) || isa_of(prototype)->has(uncloneable)) return nullptr;
  id clone = class_createInstance(object_getClass(prototype), 0);
  if (!clone) return nullptr;
  objc_retain(prototype);
  const LockGuard guard(locks.classes);
  clone->isa = class_for_own_methods(prototype);
  give_hidden_class(clone)->prototype = prototype;
  return clone;
}

id object_getPrototype_np(id object) {
  if (!is_in_memory(object) || !isa_of(object)->has(class_flag::hidden)) return nullptr;
  const LockGuard guard(locks.classes);
  const HiddenClass* hidden = own_hidden_class(object);
  return hidden ? hidden->prototype : nullptr;
}
