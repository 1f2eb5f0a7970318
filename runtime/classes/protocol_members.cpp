// The methods and properties that protocols declare, and protocols made at run time.
#include "classes/class_state.h"
#include "classes/member_lists.h"
#include "classes/properties.h"
#include "classes/protocols.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"
#include "types/encoding.h"
#include "types/property_attributes.h"
#include "types/selectors.h"

namespace baton {
namespace {

constinit Lazy<Set<Protocol*>> under_construction;
// What is added to a protocol lasts, as the protocol does. Locks: classes.
constinit Arena additions;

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
  for (ProtocolList* list = first_in_chain(protocol->protocols); list; list = list->next) {
    for (Protocol* inherited : items(list)) {
      if (auto* found = search(inherited, find)) return found;
    }
  }
  return nullptr;
}

objc_method_description find_description(Protocol* protocol, SEL selector, BOOL required,
                                         BOOL of_instances) {
  if (!protocol || !selector) return {};
  announce_acquire(&locks.classes);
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
  BATON_ASSERT_HELD(locks.classes);
  if (under_construction->contains(protocol)) return true;
  warn("%s: protocol %s is registered and cannot be changed", function, protocol->name);
  return false;
}

template <typename List>
List* make_list(std::size_t count) {
  return format_list<List>(additions.allocate(list_size<List>(count), alignof(List)), count);
}

template <typename List>
void prepend_item(List*& head, const typename List::Item& item) {
  auto* list = make_list<List>(1);
  items(list).front() = item;
  prepend(head, list);
}

// One list is read faster than a chain. The chain stays, since its items may have been handed out.
template <typename List>
void join_chain(List*& head) {
  if (!head || !head->next) return;
  auto* joined = make_list<List>(count_in_chain(head));
  auto* place = &items(joined).front();
  for (List* list = head; list; list = list->next)
    place = std::ranges::copy(items(list), place).out;
  // Release, paired with the acquire in first_in_chain().
  atomic_word::store_release(head, joined);
}

// In a chain that prepend_item() has made.
bool repeats_a_protocol(ProtocolList* head) {
  for (ProtocolList* list = head; list; list = list->next) {
    for (ProtocolList* later = list->next; later; later = later->next) {
      if (protocol_isEqual(items(list).front(), items(later).front())) return true;
    }
  }
  return false;
}

void join_chains(Protocol* protocol) {
  // A single list is taken to have no repeats.
  if (!repeats_a_protocol(protocol->protocols)) join_chain(protocol->protocols);
  for (auto& of_one_side : protocol->properties) {
    for (PropertyList*& head : of_one_side) join_chain(head);
  }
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
  announce_acquire(&locks.classes);
  DescriptionList* list =
      protocol ? methods_of(canonical(protocol), isRequiredMethod, isInstanceMethod) : nullptr;
  CallerList<objc_method_description> all;
  all.append(items(list), [](const auto& method) { return with_plain_types(method); });
  return all.hand_over(outCount);
}

objc_property_t protocol_getProperty(Protocol* protocol, const char* name, BOOL isRequiredProperty,
                                     BOOL isInstanceProperty) {
  if (!protocol || !name) return nullptr;
  announce_acquire(&locks.classes);
  return search(protocol, [&](Protocol* searched) {
    return find_property(
        first_in_chain(properties_of(searched, isRequiredProperty, isInstanceProperty)), name);
  });
}

objc_property_t* protocol_copyPropertyList2(Protocol* protocol, unsigned int* outCount,
                                            BOOL isRequiredProperty, BOOL isInstanceProperty) {
  announce_acquire(&locks.classes);
  PropertyList* head = protocol ? first_in_chain(properties_of(
                                      canonical(protocol), isRequiredProperty, isInstanceProperty))
                                : nullptr;
  return copy_members(head, outCount);
}

objc_property_t* protocol_copyPropertyList(Protocol* protocol, unsigned int* outCount) {
  return protocol_copyPropertyList2(protocol, outCount, YES, YES);
}

Protocol* objc_allocateProtocol(const char* name) {
  if (!name || objc_getProtocol(name)) return nullptr;
  load_own_image();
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
    join_chains(protocol);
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
  const char* own_types = types ? additions.copy_string(types) : nullptr;
  const std::uintptr_t key = sel_registerTypedName_np(sel_getName(name), types)->key;
  void* memory = additions.allocate(sizeof(objc_selector), alignof(objc_selector));
  items(list).back() = {new (memory) objc_selector{key, types_or_null(own_types)}, own_types};
}

void protocol_addProperty(Protocol* protocol, const char* name,
                          const objc_property_attribute_t* attributes, unsigned int attributeCount,
                          BOOL isRequiredProperty, BOOL isInstanceProperty) {
  const LockGuard guard(locks.classes);
  if (!protocol || !name || !may_change(protocol, __func__)) return;
  prepend_item(properties_of(protocol, isRequiredProperty, isInstanceProperty),
               {additions.copy_string(name), join_property_attributes(attributes, attributeCount),
                nullptr, nullptr, nullptr});
}

void protocol_addProtocol(Protocol* protocol, Protocol* addition) {
  const LockGuard guard(locks.classes);
  if (!protocol || !addition || !may_change(protocol, __func__)) return;
  if (inherits_from(addition, protocol)) {
    warn("%s: protocol %s would inherit from itself", __func__, protocol->name);
    return;
  }
  prepend_item(protocol->protocols, addition);
}
