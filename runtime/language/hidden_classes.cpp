#include "language/hidden_classes.h"

#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "lifetime/ownable.h"
#include "lifetime/uncounted.h"
#include "support/locks.h"
#include "support/seams.h"

namespace baton {
namespace {

struct HiddenClass : objc_class {
  id owner;  // Null while it is spare.
  id prototype;
  HiddenClass* next_spare;
};

constinit Lazy<Set<Class>> all_hidden;  // Locks: classes.

HiddenClass* own_hidden_class(id object) {
  BATON_ASSERT_HELD(locks.classes);
  Class isa = isa_of(object);
  auto* hidden = all_hidden->contains(isa) ? static_cast<HiddenClass*>(isa) : nullptr;
  return hidden && hidden->owner == object ? hidden : nullptr;
}

void take_after(HiddenClass* hidden, Class superclass) {
  BATON_ASSERT_HELD(locks.classes);
  using namespace class_flag;
  constexpr std::uintptr_t inherited = immortal | has_literals | bare_block | heap_block | placed |
                                       instantiated | ownable | disowned;
  hidden->isa = superclass->isa;
  hidden->name = superclass->name;
  hidden->instance_size = superclass->instance_size;
  hidden->state->alignment = superclass->state->alignment;
  const std::uintptr_t flags = superclass->flags.load(std::memory_order_relaxed) & inherited;
  hidden->clear(inherited & ~flags);
  hidden->set(flags);
  refresh_traits(hidden);
  flags& ownable ? make_ownable(hidden) : forget_ownable(hidden);
}

HiddenClass* give_hidden_class(id object) {
  BATON_ASSERT_HELD(locks.classes);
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
    hidden_filter_for(hidden).store(true, std::memory_order_relaxed);
  }
  take_after(hidden, superclass);
  hidden->owner = object;
  // Release, paired with the address dependency of each load through the isa.
  atomic_word::store_release(object->isa, hidden);
  return hidden;
}

// Where the object's own methods go; null for a small object.
Class class_for_own_methods(id object) {
  if (!is_in_memory(object)) return nullptr;
  if (isa_of(object)->is_meta()) return isa_of(object);
  HiddenClass* hidden = own_hidden_class(object);
  return hidden ? hidden : give_hidden_class(object);
}

}  // namespace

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

id prototype_of(id object) {
  const HiddenClass* hidden = own_hidden_class(object);
  return hidden ? hidden->prototype : nullptr;
}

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
  BATON_ASSERT_HELD(locks.classes);
  while (auto* spare = static_cast<HiddenClass*>(cls->state->spare_hidden_class)) {
    free_spare_hidden_classes(spare);
    if (spare->state->first_subclass) return;
    cls->state->spare_hidden_class = spare->next_spare;
    all_hidden->erase(spare);
    forget_ownable(spare);
    remove_from_tree(spare);
    destroy(spare);
  }
}

}  // namespace baton

using namespace baton;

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
  if (!is_in_memory(prototype) || is_uncounted(prototype) ||
      isa_of(prototype)->has(class_flag::heap_block)) {
    return nullptr;
  }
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
  return prototype_of(object);
}
