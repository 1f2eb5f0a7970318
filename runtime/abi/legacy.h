// What GCC emits, and clang for -fobjc-runtime=gcc and gnustep-1.x: one module for each source
// file, in which selectors and superclasses are given by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "abi/class.h"
#include "abi/members.h"

namespace baton::legacy {

struct Method {
  const char* name;
  const char* types;
  IMP imp;
};

struct MethodList {
  using Item = Method;
  void* next;
  int count;
};

struct Ivar {
  const char* name;
  const char* type;
  std::int32_t offset;  // Non-fragile code without ARC reads it here.
};

struct alignas(void*) IvarList {
  using Item = Ivar;
  int count;
};

struct Description {
  const char* name;
  const char* types;
};

struct alignas(void*) DescriptionList {
  using Item = Description;
  int count;
};

struct Property {
  enum Flag : std::uint8_t {
    readonly = 1U << 0,
    custom_getter = 1U << 1,
    retain = 1U << 4,
    copy = 1U << 5,
    nonatomic = 1U << 6,
    custom_setter = 1U << 7,
  };
  enum MoreFlag : std::uint8_t {
    synthesized = 1U << 0,
    dynamic = 1U << 1,
    weak = 1U << 3,
    strong = 1U << 4,
  };

  // From gnustep-1.6 on: a zero, a length byte, the attribute string with its zero, then the name.
  const char* name;
  std::uint8_t flags;
  std::uint8_t more_flags;
  const char* getter_name;
  const char* getter_types;
  const char* setter_name;
  const char* setter_types;
};

struct PropertyList {
  using Item = Property;
  int count;
  void* next;
};

// The items of a list, which may be null.
template <typename List>
std::span<typename List::Item> entries(List* list) {
  if (!list) return {};
  return {reinterpret_cast<List::Item*>(list + 1), static_cast<std::size_t>(list->count)};
}

// One bit for each ivar: above a set lowest bit, or else in 32-bit words that follow their count.
struct IvarBitmap {
  std::uintptr_t bits;

  bool has(std::size_t index) const {
    if (bits & 1) return index + 1 < 8 * sizeof bits && ((bits >> (index + 1)) & 1);
    const auto* words = reinterpret_cast<const std::uint32_t*>(bits);
    return words && index / 32 < words[0] && ((words[1 + index / 32] >> (index % 32)) & 1);
  }
};

struct Class {
  static constexpr unsigned long class_bit = 1;
  static constexpr unsigned long extended_bit = 0x10;
  static constexpr long emitted_version = 1;

  Class* isa;
  union {
    const char* superclass_name;
    ::Class superclass;  // Compiled super sends read it.
  };
  const char* name;
  long version;
  unsigned long info;
  long instance_size;  // If fragile, the whole size; else minus the bytes that this class adds.
  IvarList* ivars;
  MethodList* methods;
  void* reserved[3];
  ProtocolList* protocols;
  void* collector_type;

  // Only with extended_bit, which clang sets.
  long abi_version;
  std::int32_t** offset_variables;  // Code with ARC reads its ivars' offsets from these.
  PropertyList* properties;
  IvarBitmap strong_ivars;
  IvarBitmap weak_ivars;

  bool is_extended() const { return (info & extended_bit) != 0; }
};

struct Protocol {
  static constexpr std::uintptr_t gcc_version = 2;
  static constexpr std::uintptr_t gnustep_version = 3;

  std::uintptr_t version;  // Becomes the isa.
  const char* name;
  ProtocolList* protocols;
  DescriptionList* required_methods[2];  // [of the class]

  // Only from clang, whatever the version.
  DescriptionList* optional_methods[2];
  PropertyList* properties[2];  // [optional]
};

struct Category {
  // Clang lists every protocol of a module in a category of this class, which does not exist.
  static constexpr const char* protocol_holder = "__ObjC_Protocol_Holder_Ugly_Hack";

  const char* name;
  const char* class_name;
  MethodList* instance_methods;
  MethodList* class_methods;
  ProtocolList* protocols;
};

struct String {
  ::Class isa;
  const char* text;
  unsigned length;
};

// Objects that the compiler made: strings, and from GCC the operands of @protocol().
struct StaticInstances {
  const char* class_name;

  // Ends with a null.
  id* objects() { return reinterpret_cast<id*>(this + 1); }
};

struct Symbols {
  unsigned long selector_count;  // GCC leaves it zero.
  objc_selector* selectors;      // May be null. Ends with a null name.
  std::uint16_t class_count;
  std::uint16_t category_count;

  std::span<Class*> classes() { return {reinterpret_cast<Class**>(this + 1), class_count}; }
  std::span<Category*> categories() {
    return {reinterpret_cast<Category**>(this + 1) + class_count, category_count};
  }
  // May be null. Ends with a null.
  StaticInstances** static_instances() {
    return reinterpret_cast<StaticInstances***>(this + 1)[class_count + category_count];
  }
};

struct Module {
  static constexpr unsigned long oldest_version = 8;
  static constexpr unsigned long version_with_memory_model = 10;
  enum MemoryModel : int { manual, automatic, collected };

  unsigned long version;
  unsigned long size;
  const char* source_file;
  Symbols* symbols;
  MemoryModel memory_model;

  bool uses(MemoryModel model) const {
    return version == version_with_memory_model && memory_model == model;
  }
};

// An extended class has room to be rewritten where it lies, and a protocol starts as today's does.
static_assert(sizeof(Class) >= sizeof(objc_class));
static_assert(offsetof(Class, info) == offsetof(objc_class, info));
static_assert(offsetof(Protocol, name) == offsetof(objc_protocol, name));
static_assert(sizeof(Property) == 6 * sizeof(void*));

}  // namespace baton::legacy
