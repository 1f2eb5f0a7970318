#include "diagnostics/class_references.h"

#include <cstring>

#include "types/property_attributes.h"

namespace baton {
namespace {

enum class Ownership : std::uint8_t { unknown, owned, unowned };

// Without ARC, only a property says whether its ivar is strong. One that is read-only need not.
Ownership ownership_by_property(Class cls, const objc_ivar& ivar) {
  if (!ivar.type || *ivar.type != _C_ID) return Ownership::unknown;
  const auto has = [](const objc_property& property, const char* name, const char* wanted) {
    char* value = copy_property_attribute(property.attributes, name);
    const bool matches = value && is_same_text(value, wanted);
    std::free(value);
    return matches;
  };
  for (PropertyList* list = cls->properties; list; list = list->next) {
    for (const objc_property& property : items(list)) {
      if (!has(property, "V", ivar.name)) continue;
      if (has(property, "&", "") || has(property, "C", "")) return Ownership::owned;
      return has(property, "R", "") ? Ownership::unknown : Ownership::unowned;
    }
  }
  return Ownership::unknown;
}

// The offset of the count, if the ivar is the buffer of one of Foundation's arrays; otherwise 0.
std::size_t offset_of_array_count(Class cls, const objc_ivar& ivar) {
  if (!is_same_text(ivar.name, "_contents_array") || std::strncmp(cls->name, "GS", 2) != 0)
    return 0;
  for (const objc_ivar& other : items(cls->ivars)) {
    if (other.name && is_same_text(other.name, "_count") && other.size == sizeof(unsigned))
      return static_cast<std::size_t>(*other.offset);
  }
  return 0;
}

// An integer may hide one.
bool may_hold_pointer(const objc_ivar& ivar) {
  constexpr char others[] = {_C_CLASS, _C_SEL, _C_FLT, _C_DBL, _C_LNG_DBL, _C_BFLD, '\0'};
  return ivar.size >= sizeof(id) && !(ivar.type && *ivar.type && std::strchr(others, *ivar.type));
}

}  // namespace

Vector<ReferenceField> reference_fields(Class cls) {
  Vector<ReferenceField> fields;
  for (; cls; cls = cls->superclass) {
    for (const objc_ivar& ivar : items(cls->ivars)) {
      const bool is_strong = ivar.ownership() == objc_ivar::strong;
      const bool is_unknown = ivar.ownership() == objc_ivar::unknown && may_hold_pointer(ivar);
      if ((!is_strong && !is_unknown) || *ivar.offset == 0 || !ivar.name) continue;
      const Ownership ownership = is_strong ? Ownership::owned : ownership_by_property(cls, ivar);
      if (ownership == Ownership::unowned) continue;
      fields.push_back({ivar.name, static_cast<std::size_t>(*ivar.offset), ivar.size,
                        ownership == Ownership::owned, offset_of_array_count(cls, ivar)});
    }
  }
  return fields;
}

}  // namespace baton
