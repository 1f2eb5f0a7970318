// Reads and writes property attribute strings.
#include "types/property_attributes.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "types/caller_strings.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// Steps through the attributes, each a name and a value that may be empty. A name is one
// character, or else in quotes.
class AttributeReader {
 public:
  explicit AttributeReader(const char* text) : end_(text == nullptr ? "" : text) {}

  [[gnu::always_inline]] bool next() {
    while (*end_ == ',') ++end_;
    if (*end_ == '\0') return false;
    start_ = end_++;
    const char* closing = *start_ == '"' ? std::strchr(end_, '"') : nullptr;
    name_ = closing ? std::string_view(end_, closing) : std::string_view(start_, 1);
    value_ = end_ = closing ? closing + 1 : end_;
    while (*end_ != ',' && *end_ != '\0') end_ = *start_ == 'T' ? skip_type_part(end_) : end_ + 1;
    return true;
  }

  std::string_view name() const { return name_; }
  std::string_view value() const { return {value_, end_}; }

 private:
  // A type may hold commas of its own, in template arguments for one.
  static const char* skip_type_part(const char* text) {
    if (*text == '"') return skip_quoted(text);
    return opens_record(*text) || *text == '[' ? skip_bracketed(text) : text + 1;
  }

  const char* start_ = nullptr;
  const char* end_;
  std::string_view name_;
  const char* value_ = nullptr;
};

// Calls `visit` with each piece of the joined text.
template <typename Visit>
void for_each_piece(const objc_property_attribute_t* attributes, unsigned count, Visit visit) {
  bool is_first = true;
  for (const auto& [name, value] : std::span(attributes, attributes == nullptr ? 0 : count)) {
    if (name == nullptr || *name == '\0') continue;
    if (!std::exchange(is_first, false)) visit(",");
    const bool needs_quotes = name[1] != '\0';
    if (needs_quotes) visit("\"");
    visit(name);
    if (needs_quotes) visit("\"");
    if (value != nullptr) visit(value);
  }
}

}  // namespace

char* join_property_attributes(const objc_property_attribute_t* attributes, unsigned count) {
  std::size_t size = 1;
  for_each_piece(attributes, count, [&](std::string_view piece) { size += piece.size(); });
  auto* text = static_cast<char*>(std::malloc(size));
  if (text == nullptr) return nullptr;
  char* end = text;
  for_each_piece(attributes, count, [&](std::string_view piece) { end = write_text(end, piece); });
  *end = '\0';
  return text;
}

objc_property_attribute_t* split_property_attributes(const char* text, unsigned* out_count) {
  if (out_count != nullptr) *out_count = 0;
  if (text == nullptr) return nullptr;
  while (*text == ',') ++text;
  if (*text == '\0') return nullptr;

  // Counting commas is quicker than reading twice, and never gives too few.
  std::size_t most = 1;
  std::size_t length = 0;
  for (; text[length] != '\0'; ++length) most += text[length] == ',' ? 1 : 0;
  const std::size_t string_bytes = length + 1 + most;

  // Not calloc(), which glibc serves without its per-thread cache.
  constexpr std::size_t entry_size = sizeof(objc_property_attribute_t);
  const std::size_t entries = most + 1 + (string_bytes + entry_size - 1) / entry_size;
  if (entries > SIZE_MAX / entry_size) return nullptr;
  auto* list = static_cast<objc_property_attribute_t*>(std::malloc(entries * entry_size));
  if (list == nullptr) return nullptr;
  char* strings = reinterpret_cast<char*>(list + most + 1);
  objc_property_attribute_t* entry = list;
  for (AttributeReader reader(text); reader.next(); ++entry) {
    entry->name = strings;
    strings = write_string(strings, reader.name()) + 1;
    entry->value = strings;
    strings = write_string(strings, reader.value()) + 1;
  }
  *entry = {};
  if (out_count != nullptr) *out_count = static_cast<unsigned>(entry - list);
  return list;
}

char* copy_property_attribute(const char* text, const char* name) {
  if (text == nullptr || name == nullptr || name[0] == '\0') return nullptr;
  // The type mostly comes first. For the others, a quick search often spares reading it.
  if (*text != *name && std::strchr(text, *name) == nullptr) return nullptr;
  for (AttributeReader reader(text); reader.next();) {
    if (reader.name() == name) return copy_for_caller(reader.value());
  }
  return nullptr;
}

}  // namespace baton
