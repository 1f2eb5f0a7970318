// Strings for callers to free().
#pragma once

#include <cstdlib>
#include <cstring>
#include <string_view>

namespace baton {

// Without a terminator. Most pieces of an encoding are too short to be worth a call.
inline char* write_text(char* destination, std::string_view text) {
  if (text.size() > 2) {
    std::memcpy(destination, text.data(), text.size());
  } else if (!text.empty()) {
    destination[0] = text.front();
    destination[text.size() - 1] = text.back();
  }
  return destination + text.size();
}

// Writes `text` and a terminator. Returns the terminator's address, where more can be appended.
inline char* write_string(char* destination, std::string_view text) {
  char* end = write_text(destination, text);
  *end = '\0';
  return end;
}

// Null if memory has run out.
inline char* copy_for_caller(std::string_view text) {
  auto* copy = static_cast<char*>(std::malloc(text.size() + 1));
  if (copy != nullptr) write_string(copy, text);
  return copy;
}

}  // namespace baton
