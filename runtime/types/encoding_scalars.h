// The types that are encoded as one letter. Most are, and they need no parser.
#pragma once

#include <array>

#include "types/encoding_layout.h"

namespace baton {

constexpr Layout integer_layout(char code) {
  switch (code) {
    case 'B':
    case 'c':
    case 'C':
      return layout_of<char>;
    case 's':
    case 'S':
      return layout_of<short>;
    case 'i':
    case 'I':
      return layout_of<int>;
    case 'l':
    case 'L':
      return layout_of<long>;
    case 'q':
    case 'Q':
      return layout_of<long long>;
    case 't':
    case 'T':
#ifdef __SIZEOF_INT128__
      return layout_of<__int128>;
#else
      return {16, 16};
#endif
    default:
      return {};
  }
}

constexpr Layout look_up_scalar(char code) {
  switch (code) {
    case 'f':
      return layout_of<float>;
    case 'd':
      return layout_of<double>;
    case 'D':
      return layout_of<long double>;
    case '#':
    case ':':
    case '*':
    case '%':
      return layout_of<void*>;
    default:
      return integer_layout(code);
  }
}

struct PackedLayout {
  std::uint8_t size;
  std::uint8_t alignment;
};

inline constexpr auto scalar_layouts = [] {
  std::array<PackedLayout, UCHAR_MAX + 1> all{};
  for (std::size_t code = 0; code < all.size(); ++code) {
    const Layout layout = look_up_scalar(static_cast<char>(code));
    all[code] = {static_cast<std::uint8_t>(layout.size),
                 static_cast<std::uint8_t>(layout.alignment)};
  }
  return all;
}();

// Unknown if `code` is not a whole type with a size.
inline Layout scalar_layout(char code) {
  const PackedLayout packed = scalar_layouts[static_cast<unsigned char>(code)];
  return {packed.size, packed.alignment};
}

// Just past a scalar, void, or an object or block of which no more is said. Null for all else.
inline const char* skip_simple_type(const char* text) {
  if (scalar_layout(*text).known() || *text == 'v') return text + 1;
  if (*text != '@' || text[1] == '"') return nullptr;
  if (text[1] != '?') return text + 1;
  return text[2] == '<' ? nullptr : text + 2;
}

}  // namespace baton
