// Stands in for the runtime's reporting. Warnings are formatted, so that ASan sees what they read,
// and then dropped.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "support/report.h"

void baton::warn(const char* format, ...) {
  char text[512];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
}

void baton::fatal(const char* format, ...) {
  std::fprintf(stderr, "fatal: %s\n", format);
  std::abort();
}
