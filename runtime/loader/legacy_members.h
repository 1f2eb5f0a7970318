// Today's lists, made from those of the older ABIs. Each is null if it would be empty.
// Locks: classes.
#pragma once

#include "abi/legacy.h"

namespace baton {

// Zeroed, and never freed, like the image that it describes.
void* allocate_converted(std::size_t size);

template <typename List>
List* allocate_converted_list(std::size_t count) {
  return count ? format_list<List>(allocate_converted(list_size<List>(count)), count) : nullptr;
}

EmittedMethodList* convert_methods(legacy::MethodList* old);
DescriptionList* convert_descriptions(legacy::DescriptionList* old);
PropertyList* convert_properties(legacy::PropertyList* old);

// The new ivars keep their offsets in the old list.
IvarList* convert_ivars(const legacy::Class& old, bool uses_arc);

}  // namespace baton
