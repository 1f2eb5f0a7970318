// Adds the classification functions that libc++ expects Microsoft's <math.h> to declare.
#pragma once

#include_next <math.h>

#ifdef __cplusplus
#undef isfinite
#undef isinf
#undef isnan
#undef isnormal
extern "C++" {
template <typename T>
bool isfinite(T x) {
  return __builtin_isfinite(x);
}
template <typename T>
bool isinf(T x) {
  return __builtin_isinf(x);
}
template <typename T>
bool isnan(T x) {
  return __builtin_isnan(x);
}
template <typename T>
bool isnormal(T x) {
  return __builtin_isnormal(x);
}
}
#endif
