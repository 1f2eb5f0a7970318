// Code that can stand for any method, and forwards the message when it is called.
#pragma once

#include <objc/runtime.h>

namespace baton {

// For an argument that is a selector or else a receiver.
bool holds_selector(const void* argument);

// What class_getMethodImplementation() gives for a method that is missing.
IMP forwarder_for_any_receiver(SEL registered_selector, bool stret);

// The code that `forwarder`, for which forwards_at_lookup() holds, would go on to. A proxy may
// replace `*receiver`.
IMP forward_at_lookup(id* receiver, SEL selector, IMP forwarder);

}  // namespace baton
