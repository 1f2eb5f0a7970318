// A recursive-descent parser for type encodings.
#include "types/encoding_parser.h"

#include <bit>
#include <cstring>

#include "support/report.h"
#include "types/encoding.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// After a failure the cursor rests on an empty string, so every caller unwinds at once.
class Parser {
 public:
  explicit Parser(const char* text) : cursor_(text) {}

  ParsedType parse(bool named) {
    const Member parsed = member(named);
    if (error_ != nullptr) return {{}, nullptr, error_};
    return {parsed, cursor_, nullptr};
  }

 private:
  Member member(bool named) {
    if (*skip_qualifiers(cursor_) != 'b') return {type(named)};
    cursor_ = skip_qualifiers(cursor_) + 1;
    Member field{.layout = {}, .is_bit_field = true, .first_bit = number()};
    field.layout = integer_layout(*cursor_);
    if (!field.layout.known()) return {fail("a bit-field lacks its integer type")};
    ++cursor_;
    field.width = number();
    return field;
  }

  Layout type(bool named) {
    if (is_too_deep()) return fail("it is nested more than 64 deep");
    bool atomic = false;
    for (; is_qualifier(*cursor_); ++cursor_) atomic = atomic || *cursor_ == 'A';
    ++depth_;
    const Layout layout = unqualified_type(named);
    --depth_;
    return atomic ? atomic_layout(layout) : layout;
  }

  Layout unqualified_type(bool named) {
    const char code = *cursor_;
    if (code == '\0') return fail("it ends too soon");
    if (opens_record(code)) return record();
    ++cursor_;
    switch (code) {
      case 'v':
      case '?':
      case ' ':  // clang's code for _Float16, __float128 and the like.
        return {};
      case '@':
        return object(named);
      case '^':
        optional_type(named);
        return layout_of<void*>;
      case 'j':
        return array_layout(type(named), 2);
      case '[':
        return array();
      case '!':
        return vector();
      default:
        const Layout layout = scalar_layout(code);
        return layout.known() ? layout : fail("it has an unknown type code");
    }
  }

  // clang writes nothing for vectors and member pointers, so "^" and "[4]" do occur.
  Layout optional_type(bool named) {
    // The search also finds the terminator.
    const bool absent = is_digit(*cursor_) || std::strchr("})]>\"", *cursor_) != nullptr;
    return absent ? Layout{} : type(named);
  }

  // @, @"Class", @? or @?<signature>
  Layout object(bool named) {
    if (accept('?')) {
      if (accept('<')) {
        while (error_ == nullptr && !accept('>')) type(false);
      }
    } else if (*cursor_ == '"') {
      // The name of a member is followed by its type, that of a class never.
      const char next = *skip_quoted(cursor_);
      if (!named || next == '"' || next == '}' || next == ')') quoted();
    }
    return layout_of<void*>;
  }

  // [count type]
  Layout array() {
    const std::size_t count = number();
    const Layout element = optional_type(false);
    expect(']');
    return array_layout(element, count);
  }

  // ![size,alignment type]
  Layout vector() {
    expect('[');
    const std::size_t size = number();
    expect(',');
    const std::size_t alignment = number();
    type(false);
    expect(']');
    if (!std::has_single_bit(alignment) || size % alignment != 0) {
      return fail("a vector has an impossible alignment");
    }
    return {size, alignment};
  }

  // {name} or {name=members}, and the same in parentheses for a union.
  Layout record() {
    const bool is_union = *cursor_ == '(';
    const char closer = is_union ? ')' : '}';
    cursor_ = skip_record_name(cursor_);
    if (accept(closer)) return {};
    expect('=');
    const bool named = *cursor_ == '"';
    RecordLayout layout(is_union);
    while (error_ == nullptr && !accept(closer)) {
      if (named && *cursor_ == '"') quoted();
      if (const Layout scalar = scalar_layout(*cursor_); scalar.known() && !is_too_deep()) {
        ++cursor_;
        layout.add_plain(scalar);
        continue;
      }
      const bool unencoded = named && (*cursor_ == '"' || *cursor_ == closer);
      layout.add(unencoded ? Member{} : member(named));
    }
    return layout.finish();
  }

  std::size_t number() {
    if (!is_digit(*cursor_)) fail("a number is missing");
    std::size_t value = 0;
    while (is_digit(*cursor_)) {
      const auto digit = static_cast<std::size_t>(*cursor_++ - '0');
      if (value > (max_type_size - digit) / 10) {
        fail("a number is too big");
        return 0;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  void quoted() {
    cursor_ = find_closing_quote(cursor_);
    expect('"');
  }

  bool is_too_deep() const { return depth_ > max_type_nesting; }

  bool accept(char wanted) {
    if (*cursor_ != wanted) return false;
    ++cursor_;
    return true;
  }

  void expect(char wanted) {
    if (!accept(wanted)) fail(*cursor_ == '\0' ? "it ends too soon" : "its punctuation is wrong");
  }

  Layout fail(const char* reason) {
    if (error_ == nullptr) error_ = reason;
    cursor_ = "";
    return {};
  }

  const char* cursor_;
  const char* error_ = nullptr;
  unsigned depth_ = 0;
};

// Void, functions and opaque records have no size, and it is no mistake to ask.
bool is_incomplete(const char* type) {
  if (opens_record(*type)) return *skip_record_name(type) != '=';
  return *type == 'v' || *type == '?';
}

}  // namespace

ParsedType parse_type(const char* text, bool among_named_members) {
  return Parser(text).parse(among_named_members);
}

ParsedType parse_type_or_warn(const char* text) {
  const ParsedType parsed = parse_type(text);
  if (parsed.error != nullptr) warn("refusing the type encoding '%.200s': %s", text, parsed.error);
  return parsed;
}

Layout measure_or_warn_slow(const char* text) {
  if (text == nullptr || *text == '\0') return {};
  const ParsedType parsed = parse_type_or_warn(text);
  if (parsed.is_bit_field) return {parsed.bytes_spanned(), parsed.layout.alignment};
  if (parsed.end != nullptr && !parsed.layout.known() && !is_incomplete(skip_qualifiers(text))) {
    warn("cannot measure the type encoding '%.200s': it is too big, or a part has no size", text);
  }
  return parsed.layout;
}

const char* SignatureReader::skip_type_slow(const char* text) {
  const char* unqualified = skip_qualifiers(text);
  return is_digit(*unqualified) ? unqualified : parse_type_or_warn(text).end;
}

ReturnKind return_kind(const char* method_types) {
  if (method_types == nullptr) return ReturnKind::other;
  switch (*skip_qualifiers(method_types)) {
    case 'f':
    case 'd':
      return ReturnKind::floating;
    case 'D':
      return ReturnKind::long_double;
    case '{':
    case '(':
    case 'j':
      return parse_type(method_types).end != nullptr ? ReturnKind::aggregate : ReturnKind::other;
    default:
      return ReturnKind::other;
  }
}

std::size_t return_size(const char* method_types) {
  return method_types == nullptr ? 0 : parse_type(method_types).layout.size;
}

}  // namespace baton
