// Strings for callers to free().
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace baton {

// Writes `text` and a terminator. Returns the terminator's address, where more can be appended.
inline char* write_string(char* destination, std::string_view text) {
  char* end = std::copy(text.begin(), text.end(), destination);
  *end = '\0';
  return end;
}

// Null if memory has run out.
inline char* copy_string(std::string_view text) {
  auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
  if (copy != nullptr) write_string(copy, text);
  return copy;
}

}  // namespace baton
