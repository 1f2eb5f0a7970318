// Selectors, methods, ivars, properties, protocols and categories, as clang emits them for the
// gnustep-2 ABIs.
#pragma once

#include <objc/runtime.h>

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>

#include "abi/offsets.h"

struct objc_selector {
  std::uintptr_t key;  // Emitted as a pointer to the name; see types/selectors.h.
  const char* types;
};

struct objc_method {
  IMP imp;
  SEL selector;
  const char* types;
};

struct objc_ivar {
  enum Ownership : std::uint32_t { unknown, strong, weak, unretained };
  static constexpr std::uint32_t ownership_mask = 3;
  static constexpr std::uint32_t alignment_shift = 3;

  const char* name;
  const char* type;
  std::int32_t* offset;
  std::uint32_t size;
  std::uint32_t flags;

  Ownership ownership() const { return Ownership{flags & ownership_mask}; }
  bool is_reference() const { return ownership() == strong || ownership() == weak; }
  std::size_t alignment() const { return std::size_t{1} << ((flags >> alignment_shift) & 63); }
};

struct objc_property {
  const char* name;
  const char* attributes;
  const char* type;
  SEL getter;
  SEL setter;
};

namespace baton {

// The items that follow a list's header. A later compiler may make them longer than `Item`.
template <typename Item, typename Header>
auto items_after(Header* header, std::size_t count, std::size_t stride) {
  return std::views::iota(std::size_t{0}, count) |
         std::views::transform(
             [first = reinterpret_cast<char*>(header + 1), stride](std::size_t i) -> Item& {
               return *reinterpret_cast<Item*>(first + i * stride);
             });
}

struct EmittedMethodList {
  using Item = objc_method;
  EmittedMethodList* next;
  std::int32_t count;
  std::size_t stride;
};

// What the runtime makes of that, in place. A Method does not say whose it is, but the start of its
// list can be found from it: the second word is odd here, and a pointer in each method.
struct MethodList {
  using Item = objc_method;
  MethodList* next;
  std::uintptr_t twice_count_plus_one;
  Class owner;
};

inline std::span<objc_method> items(MethodList* list) {
  if (!list) return {};
  return {reinterpret_cast<objc_method*>(list + 1), list->twice_count_plus_one / 2};
}

static_assert(sizeof(MethodList) == sizeof(EmittedMethodList) &&
              sizeof(MethodList) == sizeof(objc_method));

struct IvarList {
  using Item = objc_ivar;
  int count;
  std::size_t stride;
};

struct PropertyList {
  using Item = objc_property;
  int count;
  int stride;
  PropertyList* next;
};

struct ProtocolList {
  using Item = Protocol*;
  static constexpr std::size_t stride = sizeof(Item);
  ProtocolList* next;
  std::size_t count;
};

// Here `types` is the extended encoding; the selector has the plain one.
struct DescriptionList {
  using Item = objc_method_description;
  int count;
  int stride;
};

// The items of one list, which may be null. Its `next` is not followed.
template <typename List>
auto items(List* list) {
  static constinit List empty{};
  if (!list) list = &empty;
  return items_after<typename List::Item>(list, static_cast<std::size_t>(list->count),
                                          static_cast<std::size_t>(list->stride));
}

template <typename List>
constexpr std::size_t list_size(std::size_t count) {
  return sizeof(List) + count * sizeof(typename List::Item);
}

// Makes a list of `count` items in zeroed memory of list_size() bytes.
template <typename List>
List* format_list(void* memory, std::size_t count) {
  auto* list = static_cast<List*>(memory);
  list->count = static_cast<decltype(list->count)>(count);
  if constexpr (requires { list->stride = 0; }) list->stride = sizeof(typename List::Item);
  return list;
}

}  // namespace baton

struct objc_protocol {
  static constexpr std::uintptr_t emitted_version = 4;  // In `isa` until it is loaded.

  Class isa;
  const char* name;
  baton::ProtocolList* protocols;
  baton::DescriptionList* methods[2][2];  // [optional][of the class]
  baton::PropertyList* properties[2][2];  // [of the class][optional]
};

struct objc_category {
  const char* name;
  const char* class_name;
  baton::EmittedMethodList* instance_methods;
  baton::EmittedMethodList* class_methods;
  baton::ProtocolList* protocols;
  baton::PropertyList* instance_properties;
  baton::PropertyList* class_properties;
};

static_assert(offsetof(objc_selector, key) == BATON_SELECTOR_KEY);
static_assert(offsetof(objc_selector, types) == BATON_SELECTOR_TYPES);
static_assert(offsetof(objc_method, imp) == BATON_METHOD_IMP);
static_assert(offsetof(objc_method, selector) == BATON_METHOD_SELECTOR);
static_assert(offsetof(objc_super, receiver) == BATON_SUPER_RECEIVER);
static_assert(offsetof(objc_super, super_class) == BATON_SUPER_CLASS);
static_assert(sizeof(objc_ivar) == 3 * sizeof(void*) + 8);
static_assert(sizeof(objc_protocol) == 11 * sizeof(void*));
