#include "support/report.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "platform/os.h"
#include "support/seams.h"

namespace baton {
namespace {

// One write, so that lines from different threads do not mix; no heap, which may have run out.
[[gnu::format(printf, 1, 0)]] void print_line(const char* format, std::va_list arguments) {
  char line[1024] = "objc: ";
  constexpr std::size_t prefix = 6;
  constexpr std::size_t room = sizeof line - prefix - 1;
  const int wanted = std::vsnprintf(line + prefix, room + 1, format, arguments);
  const std::size_t length = prefix + std::min(static_cast<std::size_t>(wanted), room);
  line[length] = '\n';
  os::write_error(line, length + 1);
}

}  // namespace

void warn(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  print_line(format, arguments);
  va_end(arguments);
}

void fatal(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  print_line(format, arguments);
  va_end(arguments);
  os::run_last_report(print_backtrace);
  std::abort();
}

void print_backtrace() {
  void* frames[48];
  print_frames(std::span(frames, os::capture_backtrace(frames)));
}

}  // namespace baton
