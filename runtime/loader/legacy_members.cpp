#include "loader/legacy_members.h"

#include <cstring>

#include "support/containers.h"
#include "types/encoding_parser.h"
#include "types/property_attributes.h"
#include "types/selectors.h"

namespace baton {
namespace {

constinit Arena arena;

// For methods and their descriptions. Each gets a selector of its own, which keeps its exact types.
template <typename List, typename OldList, typename Convert>
List* convert_named(OldList* old_list, Convert convert) {
  const auto old = legacy::entries(old_list);
  auto* list = allocate_converted_list<List>(old.size());
  if (!list) return nullptr;
  auto* selectors = static_cast<SEL>(allocate_converted(old.size() * sizeof(objc_selector)));
  for (std::size_t i = 0; auto& item : items(list)) {
    selectors[i] = {reinterpret_cast<std::uintptr_t>(old[i].name), old[i].types};
    item = convert(old[i], &selectors[i]);
    ++i;
  }
  register_selectors({selectors, selectors + old.size()});
  return list;
}

// Before gnustep-1.6 there is no attribute string, and nothing says which ivar backs a property.
const char* attributes_from_flags(const legacy::Property& old) {
  using enum legacy::Property::Flag;
  using enum legacy::Property::MoreFlag;
  Vector<char> type;
  if (const char* end = old.getter_types ? parse_type(old.getter_types).end : nullptr) {
    type.assign(old.getter_types, end);
  }
  type.push_back('\0');

  Vector<objc_property_attribute_t> attributes{{"T", type.data()}};
  if (old.flags & readonly) attributes.push_back({"R", ""});
  if (old.flags & copy) attributes.push_back({"C", ""});
  if ((old.flags & retain) || (old.more_flags & strong)) attributes.push_back({"&", ""});
  if (old.more_flags & weak) attributes.push_back({"W", ""});
  if ((old.more_flags & (dynamic | synthesized)) == dynamic) attributes.push_back({"D", ""});
  if (old.flags & nonatomic) attributes.push_back({"N", ""});
  if (old.flags & custom_getter) attributes.push_back({"G", old.getter_name});
  if (old.flags & custom_setter) attributes.push_back({"S", old.setter_name});

  char* joined =
      join_property_attributes(attributes.data(), static_cast<unsigned>(attributes.size()));
  const char* kept = arena.copy_string(joined ? joined : "");
  std::free(joined);
  return kept;
}

}  // namespace

void* allocate_converted(std::size_t size) { return arena.allocate(size, alignof(void*)); }

EmittedMethodList* convert_methods(legacy::MethodList* old) {
  auto* list =
      convert_named<EmittedMethodList>(old, [](const legacy::Method& method, SEL selector) {
        return objc_method{method.imp, selector, method.types};
      });
  // So that a method's name is the _cmd that it gets from its own module.
  for (objc_method& method : items(list)) {
    SEL shared = sel_registerTypedName_np(sel_getName(method.selector), method.types);
    if (shared->types && std::strcmp(shared->types, method.types) == 0) method.selector = shared;
  }
  return list;
}

DescriptionList* convert_descriptions(legacy::DescriptionList* old) {
  return convert_named<DescriptionList>(old, [](const legacy::Description& method, SEL selector) {
    return objc_method_description{selector, method.types};
  });
}

PropertyList* convert_properties(legacy::PropertyList* old_list) {
  const auto old = legacy::entries(old_list);
  auto* list = allocate_converted_list<PropertyList>(old.size());
  for (auto next = old.begin(); objc_property & property : items(list)) {
    const legacy::Property& source = *next++;
    if (source.name[0] == '\0') {
      property.attributes = source.name + 2;
      property.name = property.attributes + std::strlen(property.attributes) + 1;
    } else {
      property.attributes = attributes_from_flags(source);
      property.name = source.name;
    }
  }
  return list;
}

}  // namespace baton
