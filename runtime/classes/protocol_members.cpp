// The methods and properties that protocols declare, and protocols made at run time.
#include "classes/class_state.h"
#include "classes/properties.h"
#include "classes/protocols.h"
#include "support/locks.h"
#include "support/report.h"
#include "types/property_attributes.h"
#include "types/selectors.h"

namespace baton {
namespace {

constinit Lazy<Set<Protocol*>> under_construction;

DescriptionList*& methods_of(Protocol* protocol, BOOL required, BOOL of_instances) {
  return protocol->methods[required ? 0 : 1][of_instances ? 0 : 1];
}

PropertyList*& properties_of(Protocol* protocol, BOOL required, BOOL of_instances) {
  return protocol->properties[of_instances ? 0 : 1][required ? 0 : 1];
}

// The first thing that `find` finds in the protocol or in one that it inherits from.
template <typename Find>
auto search(Protocol* protocol, Find find) -> decltype(find(protocol)) {
  protocol = canonical(protocol);
  if (auto* found = find(protocol)) return found;
  for (ProtocolList* list = protocol->protocols; list; list = list->next) {
    for (Protocol* inherited : items(list)) {
      if (auto* found = search(inherited, find)) return found;
    }
  }
  return nullptr;
}

objc_method_description find_description(Protocol* protocol, SEL selector, BOOL required,
                                         BOOL of_instances) {
  if (!protocol || !selector) return {};
  const LockGuard guard(locks.classes);
  const NameId name = name_of(registered(selector));
  const auto* found = search(protocol, [&](Protocol* searched) -> objc_method_description* {
    for (auto& method : items(methods_of(searched, required, of_instances))) {
      if (name_of(registered(method.name)) == name) return &method;
    }
    return nullptr;
  });
  return found ? *found : objc_method_description{};
}

objc_method_description with_plain_types(objc_method_description method) {
  if (method.name && method.name->types) method.types = method.name->types;
  return method;
}

bool may_change(Protocol* protocol, const char* function) {
  if (under_construction->contains(protocol)) return true;
  warn("%s: protocol %s is registered and cannot be changed", function, protocol->name);
  return false;
}

template <typename List>
typename List::Item& prepend_item(List*& head) {
  prepend(head, format_list<List>(allocate(1, list_size<List>(1)), 1));
  return items(head).front();
}

}  // namespace
}  // namespace baton

using namespace baton;

objc_method_description protocol_getMethodDescription(Protocol* protocol, SEL selector,
                                                      BOOL isRequiredMethod,
                                                      BOOL isInstanceMethod) {
  return with_plain_types(find_description(protocol, selector, isRequiredMethod, isInstanceMethod));
}

const char* _protocol_getMethodTypeEncoding(Protocol* protocol, SEL selector, BOOL isRequiredMethod,
                                            BOOL isInstanceMethod) {
  return find_description(protocol, selector, isRequiredMethod, isInstanceMethod).types;
}

objc_method_description* protocol_copyMethodDescriptionList(Protocol* protocol,
                                                            BOOL isRequiredMethod,
                                                            BOOL isInstanceMethod,
                                                            unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<objc_method_description> all;
  if (protocol) {
    for (auto& method :
         items(methods_of(canonical(protocol), isRequiredMethod, isInstanceMethod))) {
      all.push_back(with_plain_types(method));
    }
  }
  return all.hand_over(outCount);
}

objc_property_t protocol_getProperty(Protocol* protocol, const char* name, BOOL isRequiredProperty,
                                     BOOL isInstanceProperty) {
  if (!protocol || !name) return nullptr;
  const LockGuard guard(locks.classes);
  return search(protocol, [&](Protocol* searched) {
    return find_property(properties_of(searched, isRequiredProperty, isInstanceProperty), name);
  });
}

objc_property_t* protocol_copyPropertyList2(Protocol* protocol, unsigned int* outCount,
                                            BOOL isRequiredProperty, BOOL isInstanceProperty) {
  const LockGuard guard(locks.classes);
  PropertyList* head =
      protocol ? properties_of(canonical(protocol), isRequiredProperty, isInstanceProperty)
               : nullptr;
  return items_in_chain<CallerList>(head).hand_over(outCount);
}

objc_property_t* protocol_copyPropertyList(Protocol* protocol, unsigned int* outCount) {
  return protocol_copyPropertyList2(protocol, outCount, YES, YES);
}

Protocol* objc_allocateProtocol(const char* name) {
  if (!name || objc_getProtocol(name)) return nullptr;
  const LockGuard guard(locks.classes);
  auto* protocol = create<objc_protocol>();
  protocol->isa = protocol_class();
  protocol->name = copy_string(name);
  under_construction->insert(protocol);
  return protocol;
}

void objc_registerProtocol(Protocol* protocol) {
  const LockGuard guard(locks.classes);
  if (!protocol || !may_change(protocol, __func__)) return;
  if (register_protocol(protocol) == protocol) {
    under_construction->erase(protocol);
  } else {
    warn("%s: there is a protocol named %s already", __func__, protocol->name);
  }
}

void protocol_addMethodDescription(Protocol* protocol, SEL name, const char* types,
                                   BOOL isRequiredMethod, BOOL isInstanceMethod) {
  const LockGuard guard(locks.classes);
  if (!protocol || !name || !may_change(protocol, __func__)) return;
  DescriptionList*& list = methods_of(protocol, isRequiredMethod, isInstanceMethod);
  const std::size_t count = items(list).size() + 1;
  list =
      format_list<DescriptionList>(reallocate(list, 1, list_size<DescriptionList>(count)), count);
  // A selector of its own keeps the types exactly as they were given.
  const char* own_types = copy_string(types);
  const std::uintptr_t key = sel_registerTypedName_np(sel_getName(name), types)->key;
  items(list).back() = {create<objc_selector>(key, own_types), own_types};
}

void protocol_addProperty(Protocol* protocol, const char* name,
                          const objc_property_attribute_t* attributes, unsigned int attributeCount,
                          BOOL isRequiredProperty, BOOL isInstanceProperty) {
  const LockGuard guard(locks.classes);
  if (!protocol || !name || !may_change(protocol, __func__)) return;
  objc_property& property =
      prepend_item(properties_of(protocol, isRequiredProperty, isInstanceProperty));
  property.name = copy_string(name);
  property.attributes = join_property_attributes(attributes, attributeCount);
}

void protocol_addProtocol(Protocol* protocol, Protocol* addition) {
  const LockGuard guard(locks.classes);
  if (!protocol || !addition || !may_change(protocol, __func__)) return;
  if (inherits_from(addition, protocol)) {
    warn("%s: protocol %s would inherit from itself", __func__, protocol->name);
    return;
  }
  prepend_item(protocol->protocols) = addition;
}
