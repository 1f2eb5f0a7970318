// Reading what Linux tells of a process in /proc.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <span>

#include "platform/posix/unobtrusive.h"

namespace baton::os {

// As much as fits, with a terminator. Empty if the file cannot be read.
inline void read_process_file(const char* path, std::span<char> text) {
  const Unobtrusive unobtrusive;
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const ssize_t length = file < 0 ? 0 : read(file, text.data(), text.size() - 1);
  if (file >= 0) close(file);
  text[static_cast<std::size_t>(std::max<ssize_t>(length, 0))] = '\0';
}

}  // namespace baton::os
