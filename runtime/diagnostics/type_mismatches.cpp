// OBJC_PRINT_TYPE_MISMATCHES. A send has types, and passes over a method that they do not fit.
#include "classes/class_state.h"
#include "classes/methods.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

void compare(Class cls, Method method, const FoundMethod& overridden) {
  if (!overridden || fit_of(overridden.method->selector->key, method) != Fit::none) return;
  const auto sign = [](Class owner) { return owner->is_meta() ? '+' : '-'; };
  const char* name = sel_getName(method->selector);
  warn("TYPES: %c[%s %s] has %s, so it does not override %c[%s %s], which has %s", sign(cls),
       cls->name, name, method_getTypeEncoding(method), sign(overridden.owner),
       overridden.owner->name, name, method_getTypeEncoding(overridden.method));
}

// Whether nothing between the two has a method of that name.
bool inherits_directly(Class subclass, Class cls, NameId name) {
  const Class owner = find_method(subclass->superclass, name).owner;
  return !owner || descends_from(cls, owner);
}

}  // namespace

void watch_methods(Class cls, MethodList* list) {
  BATON_ASSERT_HELD(locks.classes);
  for (objc_method& method : items(list)) {
    const NameId name = name_of(method.selector);
    compare(cls, &method, find_method(list == cls->methods ? cls->superclass : cls, name));
    // A category may come after the subclasses.
    if (list == cls->methods) continue;
    for_each_in_subtree(cls, [&](Class subclass) {
      Method own = subclass == cls ? nullptr : find_own_method(subclass, name);
      if (own && inherits_directly(subclass, cls, name)) compare(subclass, own, {&method, cls});
    });
  }
}

}  // namespace baton
