// Standard error, and the process's number and end.
#include <unistd.h>

#include <cerrno>

#include "platform/posix/services.h"

// The C++ ABI requires it, but the header of libc++abi leaves it out.
extern "C" int __cxa_atexit(void (*function)(void*), void* argument, void* image) noexcept;

namespace baton::os {

void write_error(const char* text, std::size_t length) {
  const int saved = errno;
  while (length > 0) {
    // The caller may hold a lock.
    const long written = plain_write(STDERR_FILENO, text, length);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) break;
    text += written;
    length -= static_cast<std::size_t>(written);
  }
  errno = saved;
}

std::uint64_t process_number() { return static_cast<std::uint64_t>(getpid()); }

// Tied to no image, or it would run among that image's destructors, under a frame that no unwinder
// can pass. TSan then drops the argument, so there is none.
void call_at_process_exit(void (*callback)()) {
  __cxa_atexit(reinterpret_cast<void (*)(void*)>(callback), nullptr, nullptr);
}

}  // namespace baton::os
