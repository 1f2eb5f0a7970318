// Compares method encodings by how their values are passed.
#include <cstring>
#include <optional>

#include "cpu.h"
#include "types/encoding.h"
#include "types/encoding_parser.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

// One argument or result, which has been parsed without an error.
class Value {
 public:
  Value(const char* text, const ParsedType& parsed)
      : cursor_(skip_qualifiers(text)), end_(parsed.end), size_(parsed.layout.size) {}

  bool is_void() const { return *cursor_ == 'v'; }
  bool is_record() const { return opens_record(*cursor_) || *cursor_ == 'j'; }
  bool is_word() const { return !is_record() && !is_floating(*cursor_); }

  // Whether a caller need do nothing about it as a result.
  bool can_be_ignored() const {
    return is_word() || (!is_record() && *cursor_ != 'D' && !cpu::x87_returns_floating);
  }

  // Uses this one up.
  bool is_passed_like(Value other) {
    if (passed_size() != other.passed_size()) return false;
    if (!is_record() && !other.is_record()) return is_word() == other.is_word();
    // Where all members are of one kind, how they are grouped makes no difference.
    if (const auto kind = common_kind()) return kind == other.common_kind();
    for (;;) {
      const Scalar scalar = next_scalar();
      if (scalar != other.next_scalar()) return false;
      if (scalar == Scalar{}) return true;
    }
  }

  // Uses this one up.
  ResultShape shape() {
    ResultShape shape{.size = size_};
    for (Scalar scalar; (scalar = next_scalar()) != Scalar{}; ++shape.scalar_count) {
      if (shape.scalar_count == 0) shape.first = scalar;
      if (shape.scalar_count == 1) shape.second = scalar;
      shape.is_uniform = shape.is_uniform && scalar == shape.first;
    }
    return shape;
  }

 private:
  static bool is_floating(char code) { return code == 'f' || code == 'd' || code == 'D'; }

  // An array argument is a pointer.
  std::size_t passed_size() const { return *cursor_ == '[' ? sizeof(void*) : size_; }

  // The size of the members if all are one floating type, or 0 if none is.
  std::optional<std::size_t> common_kind() const {
    std::optional<std::size_t> common;
    Value rest = *this;
    for (Scalar scalar; (scalar = rest.next_scalar()) != Scalar{};) {
      const std::size_t kind = scalar.floating ? scalar.size : 0;
      if (common.value_or(kind) != kind) return std::nullopt;
      common = kind;
    }
    return common;
  }

  Scalar next_scalar() {
    while (cursor_ < end_) {
      const char code = *cursor_;
      if (opens_record(code)) {
        cursor_ = skip_record_name(cursor_);
      } else if (code == '"') {
        cursor_ = skip_quoted(cursor_);
      } else if (is_digit(code) || is_qualifier(code) || std::strchr("=})[]bj", code)) {
        ++cursor_;
      } else {
        const ParsedType member = parse_type(cursor_);
        cursor_ = member.end ? member.end : end_;
        return {member.layout.size, is_floating(code)};
      }
    }
    return {};
  }

  const char* cursor_;
  const char* end_;
  std::size_t size_;
};

}  // namespace

ResultShape result_shape(const char* method_types) {
  const ParsedType parsed = parse_type(method_types);
  return parsed.end ? Value(method_types, parsed).shape() : ResultShape{};
}

bool passed_alike(const char* sent, const char* taken) {
  if (!sent || !taken || !*sent) return true;
  // The method need not take every argument.
  for (bool is_result = true; *taken; is_result = false) {
    if (!*sent) return false;
    const ParsedType given = parse_type(sent);
    const ParsedType wanted = parse_type(taken);
    if (!given.end || !wanted.end) return true;
    Value sent_value(sent, given);
    const Value taken_value(taken, wanted);
    const bool ignored = is_result && sent_value.is_void() && taken_value.can_be_ignored();
    // Some targets return even the smallest record in memory.
    if (is_result && sent_value.is_record() != taken_value.is_record()) return false;
    if (!ignored && !sent_value.is_passed_like(taken_value)) return false;
    sent = skip_frame_offset(given.end);
    taken = skip_frame_offset(wanted.end);
  }
  return true;
}

}  // namespace baton
