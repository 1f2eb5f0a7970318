// The copy that a property or an association keeps.
#pragma once

#include "dispatch/class_caches.h"
#include "dispatch/lookup.h"

namespace baton {

// libobjc2 sends -copy, and Apple's runtime -copyWithZone:, so either will do. Likewise for
// -mutableCopy.
template <KnownName Name>
[[gnu::always_inline]] inline id copy_of(id value) {
  Class cls = dispatch_class(value);
  if (cls && !cached_code(cls, known_selector<Name>.key) &&
      !class_respondsToSelector(cls, &known_selector<Name>)) [[unlikely]] {
    SEL with_zone = sel_registerName(Name == name_copy ? "copyWithZone:" : "mutableCopyWithZone:");
    if (class_respondsToSelector(cls, with_zone)) return send<id, void*>(value, with_zone, nullptr);
  }
  return send<id, Name>(value);
}

}  // namespace baton
