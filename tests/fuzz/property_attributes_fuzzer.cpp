// Feeds arbitrary text to the reader of property attributes, and what that yields to the writer.
#include <cstring>
#include <string>

#include "fuzz.h"
#include "types/property_attributes.h"

// Here a property is nothing but its attribute string.
const char* property_getAttributes(objc_property_t property) {
  return reinterpret_cast<const char*>(property);
}

namespace {

std::string without_commas(std::string text) {
  std::erase(text, ',');
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<char> text = tight_string(data, size);
  auto* property = reinterpret_cast<objc_property_t>(text.data());
  unsigned count = 0;
  objc_property_attribute_t* list = property_copyAttributeList(property, &count);
  REQUIRE((list == nullptr) == (count == 0));

  std::string names;
  std::string pieces;
  for (unsigned i = 0; i < count; ++i) {
    pieces.append(list[i].name).append(list[i].value);
    if (names.find(list[i].name) != std::string::npos) continue;
    names += list[i].name;
    char* value = property_copyAttributeValue(property, list[i].name);
    REQUIRE(value != nullptr && std::strcmp(value, list[i].value) == 0);
    std::free(value);
  }
  REQUIRE(without_commas(pieces) == without_commas(text.data()));

  char* joined = baton::join_property_attributes(list, count);
  REQUIRE(std::strlen(joined) <= text.size());
  std::free(joined);
  std::free(list);
  return 0;
}
