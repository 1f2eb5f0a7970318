// Small entry points that compilers call: common messages, and the check of fast enumeration.
#include "dispatch/lookup.h"
#include "support/report.h"

using namespace baton;

namespace {
constinit std::atomic<void (*)(id)> mutation_handler{nullptr};
}

// A cached send costs no more than finding out whether the class overrides one of these.
id objc_opt_new(Class cls) { return send<id, name_new>(as_object(cls)); }

id objc_opt_self(id object) { return send<id, name_self>(object); }

Class objc_opt_class(id object) { return send<Class, name_class>(object); }

BOOL objc_opt_isKindOfClass(id object, Class cls) {
  return send<BOOL, name_is_kind_of_class>(object, cls);
}

BOOL objc_opt_respondsToSelector(id object, SEL selector) {
  return send<BOOL, name_responds_to_selector>(object, selector);
}

void objc_setEnumerationMutationHandler(void (*handler)(id)) { mutation_handler = handler; }

// Weak, so that a Foundation's own wins in a static link too.
[[gnu::weak]] void objc_enumerationMutation(id collection) {
  if (const auto handler = mutation_handler.load()) return handler(collection);
  fatal("the %s at %p was mutated while being enumerated", object_getClassName(collection),
        static_cast<void*>(collection));
}
