// Finds the ends of record names and bracketed groups, without recursion.
#include "types/encoding_syntax.h"

#include <cstddef>

namespace baton {
namespace {

// Passes over 'c', '\c' or '\x7f', and otherwise over the apostrophe alone.
const char* skip_character_literal(const char* text) {
  const char* character = text[1] == '\\' ? text + 2 : text + 1;
  if (*character == '\0') return character;
  const char* end = character + 1;
  if (character != text + 1) {
    while (is_digit(*end) || (*end >= 'a' && *end <= 'f')) ++end;
  }
  return *end == '\'' ? end + 1 : text + 1;
}

}  // namespace

const char* skip_record_name(const char* text) {
  std::size_t depth = 0;
  for (++text; *text != '\0';) {
    if (*text == '\'') {
      text = skip_character_literal(text);
      continue;
    }
    const bool closes = *text == '}' || *text == ')';
    if (depth == 0 && (closes || *text == '=')) break;
    if (opens_record(*text)) ++depth;
    if (closes) --depth;
    ++text;
  }
  return text;
}

const char* skip_bracketed(const char* text) {
  std::size_t depth = 0;
  do {
    switch (*text) {
      case '{':
      case '(':
        ++depth;
        text = skip_record_name(text);
        break;
      case '[':
      case '<':
        ++depth;
        ++text;
        break;
      case '}':
      case ')':
      case ']':
      case '>':
        --depth;
        ++text;
        break;
      case '"':
        text = skip_quoted(text);
        break;
      default:
        ++text;
    }
  } while (depth != 0 && *text != '\0');
  return text;
}

}  // namespace baton
