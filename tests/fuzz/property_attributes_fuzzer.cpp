// Feeds arbitrary text to the reader of property attributes, and what that yields to the writer.
#include <cstring>
#include <set>
#include <string>

#include "fuzz.h"
#include "types/property_attributes.h"

namespace {

std::string without_punctuation(std::string text) {
  std::erase_if(text, [](char any) { return any == ',' || any == '"'; });
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<char> text = tight_string(data, size);
  unsigned count = 0;
  objc_property_attribute_t* list = baton::split_property_attributes(text.data(), &count);
  REQUIRE((list == nullptr) == (count == 0));

  std::set<std::string> names{""};
  std::string pieces;
  for (unsigned i = 0; i < count; ++i) {
    pieces.append(list[i].name).append(list[i].value);
    if (!names.insert(list[i].name).second) continue;
    char* value = baton::copy_property_attribute(text.data(), list[i].name);
    REQUIRE(value != nullptr && std::strcmp(value, list[i].value) == 0);
    std::free(value);
  }
  REQUIRE(without_punctuation(pieces) == without_punctuation(text.data()));

  char* joined = baton::join_property_attributes(list, count);
  REQUIRE(std::strlen(joined) <= text.size());
  std::free(joined);
  std::free(list);
  return 0;
}
