// Calling the kernel directly.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace baton::os {

// A retain or a send may come between a failed call and its caller's look at errno.
template <typename... Arguments>
bool system_call(long number, Arguments... arguments) {
  const int saved = errno;
  const bool succeeded = syscall(number, arguments...) >= 0;
  errno = saved;
  return succeeded;
}

}  // namespace baton::os
