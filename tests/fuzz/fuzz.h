// What fuzz targets share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define REQUIRE(condition) \
  ((condition)             \
       ? (void)0           \
       : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), std::abort()))

// The bytes up to the first zero, terminated, in a block so tight that ASan sees any over-read.
inline std::vector<char> tight_string(const std::uint8_t* data, std::size_t size) {
  const std::uint8_t* end = std::find(data, data + size, 0);
  std::vector<char> text(static_cast<std::size_t>(end - data) + 1);
  std::copy(data, end, text.begin());
  return text;
}
