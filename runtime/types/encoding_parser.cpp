// A parser for type encodings. It does not recurse, so that no depth of nesting overflows the
// stack.
#include "types/encoding_parser.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <optional>

#include "support/report.h"
#include "types/encoding.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// A type whose parts are being read.
struct OpenType {
  char code;
  bool atomic;
  bool named;         // A quoted string after a part may be the next member's name.
  Layout given = {};  // An array's count; a vector's size and alignment.
  RecordLayout record{false};
};

class OpenTypes {
 public:
  OpenTypes() {}  // NOLINT(modernize-use-equals-default): that would zero `usual_`.
  OpenTypes(const OpenTypes&) = delete;
  OpenTypes& operator=(const OpenTypes&) = delete;
  ~OpenTypes() {
    if (all_ != usual_) std::free(all_);
  }

  // False if memory has run out.
  bool push(const OpenType& type) {
    if (count_ == capacity_ && !grow()) [[unlikely]]
      return false;
    new (&all_[count_++]) OpenType(type);
    return true;
  }
  void pop() { --count_; }
  OpenType& top() { return all_[count_ - 1]; }
  bool empty() const { return count_ == 0; }

 private:
  static constexpr std::size_t usual_depth = 16;

  [[gnu::noinline]] bool grow() {
    auto* more = static_cast<OpenType*>(std::calloc(2 * capacity_, sizeof(OpenType)));
    if (more == nullptr) return false;
    std::memcpy(more, all_, count_ * sizeof(OpenType));
    if (all_ != usual_) std::free(all_);
    all_ = more;
    capacity_ *= 2;
    return true;
  }

  union {
    OpenType usual_[usual_depth];
  };
  OpenType* all_ = usual_;
  std::size_t count_ = 0;
  std::size_t capacity_ = usual_depth;
};

// After a failure the cursor rests on an empty string, so every loop ends at once.
class Parser {
 public:
  Parser(const char* text, OpenTypes& open) : cursor_(text), open_(open) {}

  ParsedType parse(bool named) {
    std::optional<Member> whole = start(named, true);
    if (!whole) [[unlikely]]
      whole = finish_open_types();
    if (error_ != nullptr) return {{}, nullptr, error_};
    return {*whole, cursor_, nullptr};
  }

 private:
  Member finish_open_types() {
    std::optional<Member> part;  // The last of the innermost open type, if it has had any.
    while (error_ == nullptr) {
      if (has_part_ahead(!part)) {
        part = start(open_.top().named, opens_record(open_.top().code));
      } else {
        const Member whole = close(part.value_or(Member{}).layout);
        if (open_.empty()) return whole;
        part = whole;
      }
      if (part && opens_record(open_.top().code)) open_.top().record.add(*part);
    }
    return {};
  }

  // Reads a type that has no parts, or else opens it and gives nothing.
  std::optional<Member> start(bool named, bool is_member) {
    bool atomic = false;
    for (; is_qualifier(*cursor_); ++cursor_) atomic = atomic || *cursor_ == 'A';
    const char code = *cursor_;
    if (code == '\0') return Member{fail("it ends too soon")};
    if (opens_record(code)) return record(atomic);
    ++cursor_;
    switch (code) {
      case 'v':
      case '?':
      case ' ':  // clang's code for _Float16, __float128 and the like.
        return Member{};
      case '@':  // @, @"Class", @? or @?<signature>
        if (!accept('?')) {
          class_name(named);
        } else if (accept('<')) {
          return open({'<', atomic, false});
        }
        return finished(layout_of<void*>, atomic);
      case '^':
      case 'j':
        return open({code, atomic, named});
      case '[':  // [count type]
        return open({code, atomic, false, {number()}});
      case '!':
        return vector(atomic);
      default:
        if (code == 'b' && is_member) return bit_field();
        const Layout layout = scalar_layout(code);
        return finished(layout.known() ? layout : fail("it has an unknown type code"), atomic);
    }
  }

  static Member finished(Layout layout, bool atomic) {
    return {atomic ? atomic_layout(layout) : layout};
  }

  std::nullopt_t open(const OpenType& type) {
    if (!open_.push(type)) fail("memory has run out");
    return std::nullopt;
  }

  // For the innermost open type. If it has a list of parts, this reads the end of that.
  bool has_part_ahead(bool is_first) {
    OpenType& type = open_.top();
    if (opens_record(type.code)) return has_member_ahead(type);
    if (type.code == '<') return !accept('>');
    if (!is_first || type.code == 'j' || type.code == '!') return is_first;
    // clang writes nothing for vectors and member pointers, so "^" and "[4]" do occur. The search
    // also finds the terminator.
    return !is_digit(*cursor_) && std::strchr("})]>\"", *cursor_) == nullptr;
  }

  // Adds those that need no parser on the way.
  bool has_member_ahead(OpenType& type) {
    const char closer = type.code == '(' ? ')' : '}';
    while (error_ == nullptr && !accept(closer)) {
      if (type.named && *cursor_ == '"') quoted();
      if (const Layout scalar = scalar_layout(*cursor_); scalar.known()) {
        ++cursor_;
        type.record.add_plain(scalar);
      } else if (type.named && (*cursor_ == '"' || *cursor_ == closer)) {
        type.record.add({});  // Not encoded.
      } else {
        return true;
      }
    }
    return false;
  }

  Member close(Layout last_part) {
    const OpenType& type = open_.top();
    Layout layout = layout_of<void*>;
    if (opens_record(type.code)) {
      layout = type.record.finish();
    } else if (type.code == 'j') {
      layout = array_layout(last_part, 2);
    } else if (type.code == '[' || type.code == '!') {
      expect(']');
      layout = type.code == '[' ? array_layout(last_part, type.given.size) : type.given;
    }
    const Member whole = finished(layout, type.atomic);
    open_.pop();
    return whole;
  }

  Member bit_field() {
    Member field{.layout = {}, .is_bit_field = true, .first_bit = number()};
    field.layout = integer_layout(*cursor_);
    if (!field.layout.known()) return {fail("a bit-field lacks its integer type")};
    ++cursor_;
    field.width = number();
    return field;
  }

  // The name of a member is followed by its type, that of a class never.
  void class_name(bool named) {
    if (*cursor_ != '"') return;
    const char next = *skip_quoted(cursor_);
    if (!named || next == '"' || next == '}' || next == ')') quoted();
  }

  // ![size,alignment type]
  std::nullopt_t vector(bool atomic) {
    expect('[');
    const std::size_t size = number();
    expect(',');
    const std::size_t alignment = number();
    if (!std::has_single_bit(alignment) || size % alignment != 0)
      fail("a vector has an impossible alignment");
    return open({'!', atomic, false, {size, alignment}});
  }

  // {name} or {name=members}, and the same in parentheses for a union.
  std::optional<Member> record(bool atomic) {
    const char code = *cursor_;
    cursor_ = skip_record_name(cursor_);
    if (accept(code == '(' ? ')' : '}')) return Member{};
    expect('=');
    OpenType type{code, atomic, *cursor_ == '"', {}, RecordLayout(code == '(')};
    if (has_member_ahead(type)) return open(type);
    return finished(type.record.finish(), atomic);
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
  OpenTypes& open_;  // Apart, so that the rest can stay in registers.
};

// Void, functions and opaque records have no size, and it is no mistake to ask.
bool is_incomplete(const char* type) {
  if (opens_record(*type)) return *skip_record_name(type) != '=';
  return *type == 'v' || *type == '?';
}

}  // namespace

[[gnu::flatten]] ParsedType parse_type(const char* text, bool among_named_members) {
  OpenTypes open;
  return Parser(text, open).parse(among_named_members);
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
