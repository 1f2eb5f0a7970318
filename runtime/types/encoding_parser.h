// Checks and measures one encoded type.
#pragma once

#include <cstddef>
#include <string_view>

#include "types/encoding_layout.h"
#include "types/encoding_scalars.h"
#include "types/encoding_syntax.h"

namespace baton {

struct ParsedType : Member {
  const char* end = nullptr;    // Just past the type; null if it was refused.
  const char* error = nullptr;  // Why it was.
};

// Reads the first type in `text`. Takes time in proportion to its length, and prints nothing.
// `among_named_members` says that a quoted string after it may be the next member's name.
ParsedType parse_type(const char* text, bool among_named_members = false);

// Like parse_type(), but explains a refusal to the user.
ParsedType parse_type_or_warn(const char* text);

// The layout of the first type in `text`, which may be null. Explains why if there is none.
[[gnu::noinline]] Layout measure_or_warn_slow(const char* text);
inline Layout measure_or_warn(const char* text) {
  const Layout scalar = text == nullptr ? Layout{} : scalar_layout(*text);
  return scalar.known() ? scalar : measure_or_warn_slow(text);
}

// Steps through the result and the arguments of a method or block encoding.
class SignatureReader {
 public:
  explicit SignatureReader(const char* types) : cursor_(types == nullptr ? "" : types) {}

  // False at the end, and at a malformed type, of which it warns.
  [[gnu::always_inline]] bool next() {
    if (*cursor_ == '\0') return false;
    const char* type_end = skip_simple_type(cursor_);
    if (type_end == nullptr) type_end = skip_type_slow(cursor_);
    if (type_end == nullptr) {
      failed_ = true;
      cursor_ = "";
      return false;
    }
    type_ = {cursor_, static_cast<std::size_t>(type_end - cursor_)};
    cursor_ = skip_frame_offset(type_end);
    frame_offset_ = {type_end, static_cast<std::size_t>(cursor_ - type_end)};
    return true;
  }
  bool failed() const { return failed_; }

  // Empty for a result that clang cannot encode, such as a vector.
  std::string_view type() const { return type_; }
  std::string_view frame_offset() const { return frame_offset_; }

 private:
  // Null for a malformed type.
  [[gnu::noinline]] static const char* skip_type_slow(const char* text);

  const char* cursor_;
  std::string_view type_;
  std::string_view frame_offset_;
  bool failed_ = false;
};

}  // namespace baton
