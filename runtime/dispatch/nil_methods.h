// What a lookup gives for a nil receiver. nil_methods.cpp chooses among the methods of an assembly
// port; arch/portable/ defines these functions itself. The selector may be null.
#pragma once

#include <objc/runtime.h>
#include <objc/slot.h>

namespace baton {

// Code that returns zero in the way that the selector's types demand.
IMP nil_method_for(SEL selector);

// A slot that holds that code for ever.
objc_slot* nil_slot_for(SEL selector);

// Whether the place for the result is passed before the receiver.
bool has_hidden_pointer(SEL selector);

}  // namespace baton
