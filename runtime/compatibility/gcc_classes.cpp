// What GCC's old runtime offers for classes.
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "support/locks.h"
#include "support/report.h"

using namespace baton;

id objc_lookup_class(const char* name) { return objc_getClass(name); }

id objc_get_class(const char* name) {
  return name ? reinterpret_cast<id>(objc_getRequiredClass(name)) : nullptr;
}

id objc_get_meta_class(const char* name) { return objc_getMetaClass(name); }

Class class_pose_as(Class impostor, Class super_class) {
  if (!impostor || !super_class) return nullptr;
  const LockGuard guard(locks.classes);
  if (impostor->superclass != super_class || !is_plain(impostor) ||
      state_of(impostor).data_end != super_class->state->data_end) {
    warn("%s: to pose as %s, %s must be its direct subclass and add no ivar", __func__,
         super_class->name, impostor->name);
    return nullptr;
  }
  for (Class subclass = super_class->state->first_subclass; subclass;) {
    Class next = subclass->state->next_sibling;
    if (subclass != impostor && is_plain(subclass)) move_pair_in_tree(subclass, impostor);
    subclass = next;
  }
  // The table now points at it under a name that disposal would not withdraw.
  impostor->state->origin = Origin::compiled;
  publish_class(super_class->name, impostor);
  return impostor;
}
