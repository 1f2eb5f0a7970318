// The two forms in which lookups hand out methods.
#pragma once

#include "classes/methods.h"

namespace baton {

// Foundation casts a slot back to a Method.
inline objc_slot2* as_slot(Method method) { return reinterpret_cast<objc_slot2*>(method); }

inline objc_slot old_slot_for(Method method) {
  return {.owner = nullptr,
          .cachedFor = nullptr,
          .types = method_getTypeEncoding(method),
          .version = 0,
          .method = implementation_of(method),
          .selector = method->selector};
}

}  // namespace baton
