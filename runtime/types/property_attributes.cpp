// Reads and writes property attribute strings.
#include "types/property_attributes.h"

#include <cstdlib>
#include <cstring>
#include <string_view>

#include "types/copy_string.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// Steps through the attributes, each a one-letter name and a value that may be empty.
class AttributeReader {
 public:
  explicit AttributeReader(const char* text) : end_(text == nullptr ? "" : text) {}

  bool next() {
    while (*end_ == ',') ++end_;
    if (*end_ == '\0') return false;
    start_ = end_++;
    while (*end_ != ',' && *end_ != '\0') end_ = *start_ == 'T' ? skip_type_part(end_) : end_ + 1;
    return true;
  }

  std::string_view name() const { return {start_, 1}; }
  std::string_view value() const {
    return {start_ + 1, static_cast<std::size_t>(end_ - start_ - 1)};
  }

 private:
  // A type may hold commas of its own, in template arguments for one.
  static const char* skip_type_part(const char* text) {
    if (*text == '"') return skip_quoted(text);
    return opens_record(*text) || *text == '[' ? skip_bracketed(text) : text + 1;
  }

  const char* start_ = nullptr;
  const char* end_;
};

// Calls `visit` with the name and value of each attribute to be joined, in order.
template <typename Visit>
void for_each_known(const objc_property_attribute_t* attributes, unsigned count, Visit visit) {
  if (attributes == nullptr) return;
  for (const std::string_view name : {"T", "R", "&", "C", "W", "D", "N", "G", "S", "V"}) {
    for (unsigned i = 0; i < count; ++i) {
      if (attributes[i].name == nullptr || attributes[i].name[0] != name[0]) continue;
      visit(name, attributes[i].value == nullptr ? "" : attributes[i].value);
      break;
    }
  }
}

}  // namespace

char* join_property_attributes(const objc_property_attribute_t* attributes, unsigned count) {
  std::size_t size = 1;
  for_each_known(attributes, count, [&](std::string_view name, std::string_view value) {
    size += name.size() + value.size() + 1;
  });
  auto* text = static_cast<char*>(std::calloc(size, 1));
  if (text == nullptr) return nullptr;
  char* end = text;
  for_each_known(attributes, count, [&](std::string_view name, std::string_view value) {
    if (end != text) *end++ = ',';
    end = write_string(write_string(end, name), value);
  });
  return text;
}

objc_property_attribute_t* split_property_attributes(const char* text, unsigned* out_count) {
  if (out_count != nullptr) *out_count = 0;
  std::size_t count = 0;
  std::size_t string_bytes = 0;
  for (AttributeReader reader(text); reader.next(); ++count) {
    string_bytes += reader.name().size() + reader.value().size() + 2;
  }
  if (count == 0) return nullptr;

  constexpr std::size_t entry_size = sizeof(objc_property_attribute_t);
  const std::size_t entries = count + 1 + (string_bytes + entry_size - 1) / entry_size;
  auto* list = static_cast<objc_property_attribute_t*>(std::calloc(entries, entry_size));
  if (list == nullptr) return nullptr;
  char* strings = reinterpret_cast<char*>(list + count + 1);
  objc_property_attribute_t* entry = list;
  for (AttributeReader reader(text); reader.next(); ++entry) {
    entry->name = strings;
    strings = write_string(strings, reader.name()) + 1;
    entry->value = strings;
    strings = write_string(strings, reader.value()) + 1;
  }
  if (out_count != nullptr) *out_count = static_cast<unsigned>(count);
  return list;
}

char* copy_property_attribute(const char* text, const char* name) {
  if (name == nullptr) return nullptr;
  for (AttributeReader reader(text); reader.next();) {
    if (reader.name() == name) return copy_string(reader.value());
  }
  return nullptr;
}

}  // namespace baton

objc_property_attribute_t* property_copyAttributeList(objc_property_t property,
                                                      unsigned* outCount) {
  return baton::split_property_attributes(property_getAttributes(property), outCount);
}

char* property_copyAttributeValue(objc_property_t property, const char* attributeName) {
  return baton::copy_property_attribute(property_getAttributes(property), attributeName);
}
