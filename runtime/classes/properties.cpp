#include "classes/properties.h"

#include <cstring>

#include "classes/class_state.h"
#include "classes/member_lists.h"
#include "support/locks.h"
#include "types/caller_strings.h"
#include "types/property_attributes.h"

namespace baton {
namespace {

const char* own_attributes(Class cls, const objc_property_attribute_t* attributes, unsigned count) {
  char* joined = join_property_attributes(attributes, count);
  const char* owned = own_string(cls, joined ? joined : "");
  std::free(joined);
  return owned;
}

void add_property(Class cls, const char* name, const char* attributes) {
  constexpr std::size_t list_bytes = list_size<PropertyList>(1);
  auto* memory = static_cast<char*>(own_memory(cls, list_bytes + std::strlen(name) + 1));
  auto* list = format_list<PropertyList>(memory, 1);
  write_string(memory + list_bytes, name);
  items(list).front().name = memory + list_bytes;
  items(list).front().attributes = attributes;
  prepend(cls->properties, list);
}

}  // namespace

objc_property_t find_property(PropertyList* head, const char* name) {
  for (PropertyList* list = head; list; list = list->next) {
    for (objc_property& property : items(list)) {
      if (is_same_text(property.name, name)) return &property;
    }
  }
  return nullptr;
}

}  // namespace baton

using namespace baton;

objc_property_t class_getProperty(Class cls, const char* name) {
  if (!cls || !name) return nullptr;
  announce_acquire(&locks.classes);
  // A root metaclass inherits from its class, but an instance property is no class property.
  for (const bool meta = cls->is_meta(); cls && cls->is_meta() == meta; cls = superclass_of(cls)) {
    if (objc_property_t property = find_property(first_in_chain(cls->properties), name))
      return property;
  }
  return nullptr;
}

objc_property_t* class_copyPropertyList(Class cls, unsigned int* outCount) {
  announce_acquire(&locks.classes);
  return copy_members(cls ? first_in_chain(cls->properties) : nullptr, outCount);
}

BOOL class_addProperty(Class cls, const char* name, const objc_property_attribute_t* attributes,
                       unsigned int attributeCount) {
  if (!cls || !name) return NO;
  const LockGuard guard(locks.classes);
  if (find_property(cls->properties, name)) return NO;
  add_property(cls, name, own_attributes(cls, attributes, attributeCount));
  return YES;
}

void class_replaceProperty(Class cls, const char* name, const objc_property_attribute_t* attributes,
                           unsigned int attributeCount) {
  if (!cls || !name) return;
  const LockGuard guard(locks.classes);
  const char* joined = own_attributes(cls, attributes, attributeCount);
  if (objc_property_t property = find_property(cls->properties, name)) {
    // Release, paired with the acquire in property_getAttributes().
    atomic_word::store_release(property->attributes, joined);
  } else {
    add_property(cls, name, joined);
  }
}

const char* property_getName(objc_property_t property) {
  return property ? property->name : nullptr;
}

const char* property_getAttributes(objc_property_t property) {
  announce_acquire(&locks.classes);
  return property ? atomic_word::load_acquire(property->attributes) : nullptr;
}

objc_property_attribute_t* property_copyAttributeList(objc_property_t property,
                                                      unsigned* outCount) {
  return split_property_attributes(property_getAttributes(property), outCount);
}

char* property_copyAttributeValue(objc_property_t property, const char* attributeName) {
  return copy_property_attribute(property_getAttributes(property), attributeName);
}
