// The lexical pieces of type encodings. Each skip_ function stops at the terminator at the latest.
#pragma once

namespace baton {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool opens_record(char c) { return c == '{' || c == '('; }

constexpr bool is_qualifier(char c) {
  return c == 'r' || c == 'n' || c == 'N' || c == 'o' || c == 'O' || c == 'R' || c == 'V' ||
         c == 'A';
}

inline const char* skip_qualifiers(const char* text) {
  while (is_qualifier(*text)) ++text;
  return text;
}

// GCC signs the offsets of arguments that are passed in registers.
inline const char* skip_frame_offset(const char* text) {
  if ((*text == '+' || *text == '-') && is_digit(text[1])) ++text;
  while (is_digit(*text)) ++text;
  return text;
}

// From an opening quote to the closing one.
inline const char* find_closing_quote(const char* text) {
  do ++text;
  while (*text != '"' && *text != '\0');
  return text;
}

inline const char* skip_quoted(const char* text) {
  text = find_closing_quote(text);
  return *text == '\0' ? text : text + 1;
}

// From a record's opening bracket to the '=' or closing bracket that ends its name. A C++ name may
// hold brackets and character literals: {Table<void (int), '='>=i}.
const char* skip_record_name(const char* text);

// From any opening bracket to just past its partner, without checking what lies between.
const char* skip_bracketed(const char* text);

}  // namespace baton
