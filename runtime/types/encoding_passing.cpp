// Compares method encodings by how their values are passed.
#include <bit>
#include <cstring>
#include <optional>

#include "cpu.h"
#include "types/encoding.h"
#include "types/encoding_parser.h"
#include "types/encoding_syntax.h"

namespace baton {
namespace {

enum class Kind { nothing, object, integer, pointer, floating, record };

// One argument or result, which has been parsed without an error.
class Value {
 public:
  Value(const char* text, const ParsedType& parsed)
      : cursor_(skip_qualifiers(text)), end_(parsed.end), size_(parsed.layout.size) {}

  bool is_void() const { return *cursor_ == 'v'; }
  bool is_record() const { return opens_record(*cursor_) || *cursor_ == 'j'; }
  bool is_word() const { return !is_record() && !is_floating(*cursor_); }

  Kind kind() const {
    if (is_record()) return Kind::record;
    if (is_floating(*cursor_)) return Kind::floating;
    if (integer_layout(*cursor_).known()) return Kind::integer;
    if (*cursor_ == '@' || *cursor_ == '#') return Kind::object;
    return std::strchr("^*:[%", *cursor_) ? Kind::pointer : Kind::nothing;
  }

  // An array argument is a pointer.
  std::size_t passed_size() const { return *cursor_ == '[' ? sizeof(void*) : size_; }
  std::size_t words() const { return (passed_size() + sizeof(void*) - 1) / sizeof(void*); }

  // Uses this one up.
  bool has_long_double() {
    for (Scalar scalar; (scalar = next_scalar()) != Scalar{};) {
      if (scalar.floating && scalar.size > sizeof(double)) return true;
    }
    return false;
  }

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

bool argument_fits(Value sent, const Value& taken) {
  if (sent.kind() != taken.kind()) return false;
  if (sent.kind() == Kind::nothing) return sent.is_void() && taken.is_void();
  return sent.kind() == Kind::integer ? sent.words() == taken.words() : sent.is_passed_like(taken);
}

Fit fit_of_result(const Value& sent, const Value& taken) {
  const auto is_plain_integer = [](const Value& value) {
    return value.kind() == Kind::integer && value.passed_size() <= sizeof(long long);
  };
  if (!is_plain_integer(sent) || !is_plain_integer(taken))
    return argument_fits(sent, taken) ? Fit::direct : Fit::none;
  // A pair of registers starts with the high half there.
  if (std::endian::native == std::endian::big && sent.words() != taken.words()) return Fit::none;
  const bool is_short = taken.passed_size() < sizeof(int) || taken.words() < sent.words();
  return is_short && taken.passed_size() < sent.passed_size() ? Fit::widened : Fit::direct;
}

}  // namespace

Fit fit_of(const char* sent, const char* taken) {
  Fit fit = Fit::none;
  std::size_t words = 0;
  // The method need not take every argument.
  for (bool is_result = true; *taken; is_result = false) {
    const ParsedType given = parse_type(sent);
    const ParsedType wanted = parse_type(taken);
    if (!given.end || !wanted.end) return Fit::none;
    Value sent_value(sent, given);
    const Value taken_value(taken, wanted);
    if (is_result) {
      fit = fit_of_result(sent_value, taken_value);
    } else if (!argument_fits(sent_value, taken_value)) {
      return Fit::none;
    } else if (fit == Fit::widened) {
      words += sent_value.words();
      if (words > 2 + most_widened_words || sent_value.has_long_double()) return Fit::none;
    }
    sent = skip_frame_offset(given.end);
    taken = skip_frame_offset(wanted.end);
  }
  return fit;
}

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
