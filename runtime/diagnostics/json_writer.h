// The little of JSON that a heap snapshot needs.
#pragma once

#include <bit>
#include <charconv>
#include <cstdio>

#include "platform/reporting.h"
#include "support/containers.h"

namespace baton {

class JsonWriter {
 public:
  explicit JsonWriter(os::PrivateFile& file) : file_(file) {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { flush(); }

  // Text that is JSON already. After an opening bracket or a colon, the next value gets no comma.
  void raw(std::string_view text) {
    buffer_.insert(buffer_.end(), text.begin(), text.end());
    needs_comma_ = !text.ends_with('[') && !text.ends_with(':');
    if (buffer_.size() > 1 << 16) flush();
  }

  void value(std::string_view json) {
    if (needs_comma_) buffer_.push_back(',');
    raw(json);
  }

  void numbers(std::initializer_list<std::uint64_t> all) {
    for (const std::uint64_t number : all) {
      char digits[20];
      value({digits, std::to_chars(digits, std::end(digits), number).ptr});
    }
  }

  // Any bytes at all. Those that are not UTF-8 are replaced.
  void string(std::string_view text) {
    value("\"");
    while (!text.empty()) {
      const std::size_t length = length_of_character(text);
      const auto first = static_cast<unsigned char>(text.front());
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", length == 0 ? 0xfffdU : first);
      raw(length == 0 || first < ' ' || first == '"' || first == '\\' ? escape
                                                                      : text.substr(0, length));
      text.remove_prefix(length == 0 ? 1 : length);
    }
    raw("\"");
  }

 private:
  // 0 if the text does not start with a valid one.
  static std::size_t length_of_character(std::string_view text) {
    const auto length =
        static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text.front())));
    if (length == 0) return 1;
    if (length == 1 || length > 4 || length > text.size()) return 0;
    unsigned code = static_cast<unsigned char>(text.front()) & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
      if ((next & 0xc0) != 0x80) return 0;
      code = code << 6 | (static_cast<unsigned>(next) & 0x3f);
    }
    constexpr unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10ffff && code >> 11 != 0xd800 >> 11 ? length : 0;
  }

  void flush() {
    file_.write({buffer_.data(), buffer_.size()});
    buffer_.clear();
  }

  os::PrivateFile& file_;
  Vector<char> buffer_;
  bool needs_comma_ = false;
};

}  // namespace baton
