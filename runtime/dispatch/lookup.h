// Finding the code for a message when the cache does not have it.
#pragma once

#include "classes/objects.h"
#include "types/selectors.h"

namespace baton {

// The code that instances of `cls` run for `selector`, or null. Sends +initialize, asks
// +resolveInstanceMethod: and the type mismatch hooks, and fills the cache. May throw.
IMP lookup_method(Class cls, SEL selector);

// As above, with proxies and forwarding; never null. A proxy may replace `*receiver`.
IMP lookup_send(id* receiver, SEL selector);
IMP lookup_super_send(id receiver, Class cls, SEL selector);

// Code that returns zero in the way that the selector's types demand.
IMP nil_method_for(SEL selector);

// Sends one of the runtime's own messages.
template <typename Result, KnownName Name, typename... Arguments>
[[gnu::always_inline]] inline Result send(id receiver, Arguments... arguments) {
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(objc_msgSend)(
      receiver, &known_selector<Name>, arguments...);
}

}  // namespace baton
