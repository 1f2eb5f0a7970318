// What Debian's libc++ and libunwind, which were compiled against glibc, call and musl lacks.
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int __vfprintf_chk(FILE* stream, int, const char* format, va_list arguments) {
  return vfprintf(stream, format, arguments);
}

int __fprintf_chk(FILE* stream, int, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vfprintf(stream, format, arguments);
  va_end(arguments);
  return length;
}

int __vsnprintf_chk(char* text, size_t size, int, size_t, const char* format, va_list arguments) {
  return vsnprintf(text, size, format, arguments);
}

int __vasprintf_chk(char** text, int, const char* format, va_list arguments) {
  return vasprintf(text, format, arguments);
}

// musl reads numbers alike in every locale.
long long strtoll_l(const char* text, char** end, int base, locale_t) {
  return strtoll(text, end, base);
}

unsigned long long strtoull_l(const char* text, char** end, int base, locale_t) {
  return strtoull(text, end, base);
}
