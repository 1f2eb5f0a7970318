// Finding the code for a message when the cache does not have it.
#pragma once

#include "classes/objects.h"
#include "types/selectors.h"

namespace baton {

// The code that instances of `cls` run for `selector`, or null. Sends +initialize, asks
// +resolveInstanceMethod: and the type mismatch hooks, and fills the cache. May throw.
IMP lookup_method(Class cls, SEL selector);

// For a receiver that is not nil. Aborts with a message if it or the selector is unfit.
Class class_to_search(id receiver, SEL selector);

// Unlike class_respondsToSelector(), this asks no resolver, and so runs no code of the user's.
bool has_method(Class cls, SEL selector);

template <typename Result, typename... Arguments>
[[gnu::always_inline]] inline Result send(id receiver, SEL selector, Arguments... arguments) {
  const IMP code = has_messengers ? objc_msgSend : objc_msg_lookup2(&receiver, selector);
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(code)(receiver, selector,
                                                                   arguments...);
}

// Sends one of the runtime's own messages.
template <typename Result, KnownName Name, typename... Arguments>
[[gnu::always_inline]] inline Result send(id receiver, Arguments... arguments) {
  return send<Result>(receiver, &known_selector<Name>, arguments...);
}

}  // namespace baton
