// What compilers for Apple's runtime call in place of common messages.
#include "dispatch/lookup.h"

using namespace baton;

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
