// Converts between a property's attribute string, such as T@"Text",C,N,V_title, and a list.
// Results come from malloc, and are null if that fails.
#pragma once

#include <objc/runtime.h>

namespace baton {

// Keeps their order, and leaves out only those without a name.
char* join_property_attributes(const objc_property_attribute_t* attributes, unsigned count);

// One block holds the list, a null entry after it, and the strings. Null if the list is empty.
objc_property_attribute_t* split_property_attributes(const char* text, unsigned* out_count);

// Null if there is no such attribute.
char* copy_property_attribute(const char* text, const char* name);

}  // namespace baton
