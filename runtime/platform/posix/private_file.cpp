#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platform/port.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {

PrivateFile::PrivateFile(const char* path) : path_(path) {
  const Unobtrusive unobtrusive;
  // A rename would replace a device, a pipe or a symbolic link.
  if (struct stat status{}; lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    fail("it is not a regular file");
    return;
  }
  const char* separator = std::strrchr(path, '/');
  std::snprintf(temporary_path_, sizeof temporary_path_, "%.*s.objc-XXXXXX",
                separator ? static_cast<int>(separator + 1 - path) : 0, path);
  handle_ = mkostemp(temporary_path_, O_CLOEXEC);
  if (handle_ >= 0) return;
  *temporary_path_ = '\0';
  fail();
}

PrivateFile::~PrivateFile() {
  const Unobtrusive unobtrusive;
  if (handle_ >= 0) close(static_cast<int>(handle_));
  if (*temporary_path_) unlink(temporary_path_);
}

void PrivateFile::fail(const char* reason) {
  if (!error()) std::snprintf(error_, sizeof error_, "%s", reason ? reason : std::strerror(errno));
}

void PrivateFile::write(std::string_view bytes) {
  const Unobtrusive unobtrusive;
  size_ += bytes.size();
  // The system would answer with a signal that ends the process.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
                      size_ > limit.rlim_cur)
    fail(std::strerror(EFBIG));
  while (!error() && !bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

void PrivateFile::commit() {
  const Unobtrusive unobtrusive;
  if (error()) return;
  if (fsync(static_cast<int>(handle_)) != 0 || rename(temporary_path_, path_) != 0) return fail();
  *temporary_path_ = '\0';
}

}  // namespace baton::os
