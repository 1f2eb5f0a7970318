// What a lookup gives for a nil receiver. The selector may be null.
#pragma once

#include <objc/runtime.h>
#include <objc/slot.h>

namespace baton {

// Code that returns zero in the way that the selector's types demand.
IMP nil_method_for(SEL selector);

// A slot that holds that code for ever.
objc_slot* nil_slot_for(SEL selector);

// Whether the types suggest that the place for the result is passed before the receiver. They do
// not show packing or a C++ class's constructors, so this is only for a port without messengers,
// which cannot look at the arguments.
bool may_have_hidden_pointer(SEL selector);

}  // namespace baton
