// What one program or library hands to __objc_load: the bounds of eight sections.
#pragma once

#include <cstdint>

#include "abi/class.h"
#include "abi/members.h"

namespace baton {

// On ELF a section may hold entries that are all zero.
template <typename Entry>
struct Section {
  Entry* first;
  Entry* last;

  Entry* begin() const { return first; }
  Entry* end() const { return last; }
};

struct ClassAlias {
  const char* name;
  Class* reference;
};

struct ConstantString {
  Class isa;
  std::uint32_t flags;
  std::uint32_t length;
  std::uint32_t size;
  std::uint32_t hash;
  const void* data;
};

struct ImageSections {
  static constexpr std::uint64_t emitted_version = 0;
  static constexpr std::uint64_t already_loaded = UINT64_MAX;

  std::uint64_t version;
  Section<objc_selector> selectors;
  Section<Class> classes;
  Section<Class> class_references;
  Section<objc_category> categories;
  Section<objc_protocol> protocols;
  Section<Protocol*> protocol_references;
  Section<ClassAlias> aliases;
  Section<ConstantString> strings;
};

}  // namespace baton
