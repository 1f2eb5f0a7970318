// Making classes at run time, and changing their superclasses.
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/ivars.h"
#include "support/locks.h"
#include "support/report.h"

using namespace baton;

namespace {

Class allocate_class(std::size_t extra_bytes) {
  if (extra_bytes > SIZE_MAX - sizeof(objc_class)) return nullptr;
  return static_cast<Class>(std::calloc(1, sizeof(objc_class) + extra_bytes));
}

bool is_plain(Class cls) { return !cls->is_meta() && !cls->has(class_flag::hidden); }

}  // namespace

Class objc_allocateClassPair(Class superclass, const char* name, size_t extraBytes) {
  if (!name || objc_lookUpClass(name) || (superclass && !is_plain(superclass))) return nullptr;
  Class cls = allocate_class(extraBytes);
  Class meta = allocate_class(extraBytes);
  if (!cls || !meta) {
    std::free(cls);
    std::free(meta);
    return nullptr;
  }
  const LockGuard guard(locks.classes);
  if (superclass) state_of(superclass);
  cls->isa = meta;
  cls->superclass = superclass;
  meta->info = objc_class::meta_bit;
  add_pair_to_tree(cls, Origin::under_construction);
  cls->name = meta->name = own_string(cls, name);
  lay_out_ivars(cls);
  return cls;
}

void objc_registerClassPair(Class cls) {
  if (!cls) return;
  const LockGuard guard(locks.classes);
  if (cls->is_meta() || state_of(cls).origin != Origin::under_construction) {
    warn("%s: class %s is not under construction", __func__, cls->name);
    return;
  }
  cls->state->origin = Origin::constructed;
  if (find_class(cls->name)) {
    warn("%s: there is a class named %s already, which keeps the name", __func__, cls->name);
  } else {
    publish_class(cls->name, cls);
  }
}

Class class_setSuperclass(Class cls, Class newSuper) {
  if (!cls || !newSuper) return nullptr;
  // A class that is in use never has an uninitialised superclass.
  if (cls->has(class_flag::ready)) objc_send_initialize(reinterpret_cast<id>(newSuper));
  const LockGuard guard(locks.classes);
  state_of(cls);
  state_of(newSuper);
  if (descends_from(newSuper, cls)) {
    fatal("%s: class %s would inherit from itself through %s", __func__, cls->name, newSuper->name);
  }
  Class old = cls->superclass;
  if (is_plain(cls) && is_plain(newSuper)) {
    move_pair_in_tree(cls, newSuper);
  } else {
    move_in_tree(cls, newSuper);
  }
  return old;
}

Class class_pose_as(Class impostor, Class super_class) {
  if (!impostor || !super_class) return nullptr;
  const LockGuard guard(locks.classes);
  if (impostor->superclass != super_class || !is_plain(impostor) ||
      state_of(impostor).data_end != super_class->state->data_end) {
    warn("%s: to pose as %s, %s must be its direct subclass and add no ivar", __func__,
         super_class->name, impostor->name);
    return nullptr;
  }
  for (Class heir = super_class->state->first_subclass; heir;) {
    Class next = heir->state->next_sibling;
    if (heir != impostor && is_plain(heir)) move_pair_in_tree(heir, impostor);
    heir = next;
  }
  // The table now points at it under a name that disposal would not withdraw.
  impostor->state->origin = Origin::compiled;
  publish_class(super_class->name, impostor);
  return impostor;
}
