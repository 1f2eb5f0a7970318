// Destroying a class that was made at run time, with all that is attached to it as an object.
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "language/hidden_classes.h"
#include "lifetime/ownable.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/seams.h"

using namespace baton;

namespace {

// Null if there is none.
const char* reason_to_keep(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  if (cls->is_meta() || state_of(cls).origin == Origin::compiled) {
    return "it was not made by objc_allocateClassPair";
  }
  if (cls->state->initialization == Initialization::running) return "its +initialize is running";
  free_spare_hidden_classes(cls);
  for (Class subclass = cls->state->first_subclass; subclass;
       subclass = subclass->state->next_sibling) {
    if (subclass != cls->isa) return "it still has a subclass or an instance";
  }
  return nullptr;
}

bool may_dispose(Class cls) {
  const char* reason = reason_to_keep(cls);
  if (reason) warn("objc_disposeClassPair: keeping class %s, because %s", cls->name, reason);
  return !reason;
}

}  // namespace

void objc_disposeClassPair(Class cls) {
  if (!cls) return;
  {
    const LockGuard guard(locks.classes);
    if (!may_dispose(cls)) return;
  }
  for (Class part : {cls, cls->isa}) {
    remove_associations(as_object(part));
    clear_weak_references(as_object(part));
  }
  const LockGuard guard(locks.classes);
  // Releasing the associations ran user code.
  if (!may_dispose(cls)) return;
  withdraw_class(cls);
  for (Class part : {cls->isa, cls}) {
    forget_ownable(part);
    remove_from_tree(part);
  }
  // With the metaclass and the name: see allocate_pair().
  std::free(cls);
}
