// Sends a message from C++.
#pragma once

#include <objc/message.h>
#include <objc/runtime.h>

namespace baton {

template <typename Result, typename... Arguments>
Result send_message(id receiver, SEL selector, Arguments... arguments) {
  void* method = reinterpret_cast<void*>(objc_msg_lookup(receiver, selector));
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(method)(receiver, selector,
                                                                     arguments...);
}

}  // namespace baton
