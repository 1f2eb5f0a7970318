#include "classes/properties.h"

#include <cstring>

#include "classes/class_state.h"
#include "support/locks.h"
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
  auto* list = own_list<PropertyList>(cls, 1);
  items(list).front().name = own_string(cls, name);
  items(list).front().attributes = attributes;
  prepend(cls->properties, list);
}

}  // namespace

objc_property_t find_property(PropertyList* head, const char* name) {
  for (PropertyList* list = head; list; list = list->next) {
    for (objc_property& property : items(list)) {
      if (std::strcmp(property.name, name) == 0) return &property;
    }
  }
  return nullptr;
}

}  // namespace baton

using namespace baton;

objc_property_t class_getProperty(Class cls, const char* name) {
  if (!cls || !name) return nullptr;
  const LockGuard guard(locks.classes);
  // A root metaclass inherits from its class, but an instance property is no class property.
  for (const bool meta = cls->is_meta(); cls && cls->is_meta() == meta; cls = cls->superclass) {
    if (objc_property_t property = find_property(cls->properties, name)) return property;
  }
  return nullptr;
}

objc_property_t* class_copyPropertyList(Class cls, unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  return items_in_chain<CallerList>(cls ? cls->properties : nullptr).hand_over(outCount);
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
    property->attributes = joined;
  } else {
    add_property(cls, name, joined);
  }
}

const char* property_getName(objc_property_t property) {
  return property ? property->name : nullptr;
}

const char* property_getAttributes(objc_property_t property) {
  const LockGuard guard(locks.classes);
  return property ? property->attributes : nullptr;
}
