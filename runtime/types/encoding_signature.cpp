// Compares method encodings for typed dispatch.
#include <cstring>
#include <string_view>

#include "types/encoding.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// Yields the parts of an encoding that matter, each in one spelling.
class SignatureTokens {
 public:
  explicit SignatureTokens(const char* text) : cursor_(text) {}

  // Empty at the end.
  std::string_view next() {
    skip_ignored();
    const char* start = cursor_;
    if (*start == '\0') return {};
    if (opens_record(*start)) return record();
    ++cursor_;
    if (*start != '^') return {start, 1};

    cursor_ = skip_qualifiers(cursor_);
    if (*cursor_ == 'c' || *cursor_ == 'C') {
      ++cursor_;
      return "*";
    }
    if (opens_record(*cursor_)) pointee_ = cursor_;
    return "^";
  }

 private:
  void skip_ignored() {
    for (;;) {
      const char c = *cursor_;
      if (is_digit(c) || is_qualifier(c) || c == '+' || c == '-') {
        ++cursor_;
      } else if (c == '"') {
        cursor_ = skip_quoted(cursor_);
      } else if (c == '<') {
        cursor_ = skip_bracketed(cursor_);
      } else {
        return;
      }
    }
  }

  // The opening bracket and the name. The members follow as tokens of their own, if they matter.
  std::string_view record() {
    const char* start = cursor_;
    const char* name_end = skip_record_name(start);
    // An anonymous record cannot be opaque, and only its members tell it from another.
    if (start == pointee_ && start[1] != '?') {
      cursor_ = skip_bracketed(start);
    } else {
      cursor_ = *name_end == '=' ? name_end + 1 : name_end;
    }
    return {start, static_cast<std::size_t>(name_end - start)};
  }

  const char* cursor_;
  const char* pointee_ = nullptr;  // The last record found behind a pointer.
};

}  // namespace

bool same_signature(const char* a, const char* b) {
  if (a == nullptr || b == nullptr) return a == b;
  if (std::strcmp(a, b) == 0) return true;
  SignatureTokens first(a);
  SignatureTokens second(b);
  for (;;) {
    const std::string_view token = first.next();
    if (token != second.next()) return false;
    if (token.empty()) return true;
  }
}

}  // namespace baton
