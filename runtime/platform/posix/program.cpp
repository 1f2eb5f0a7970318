// What POSIX and the loader tell of the running program.
#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

// The BSDs have it. It remembers privileges that the process has since made its own.
extern "C" [[gnu::weak, gnu::visibility("default")]] int issetugid();

namespace baton::os {
namespace {

using Path = char[PATH_MAX];

bool is_privileged() {
  return getuid() != geteuid() || getgid() != getegid() || (issetugid && issetugid());
}

bool is_runnable(const char* path) {
  struct stat status{};
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// As a shell would. Whoever starts a program chooses its name, so a privileged one trusts none.
bool find_program(Path& found) {
  const char* name = program_name();
  if (!*name || is_privileged()) return false;
  if (std::strchr(name, '/')) return realpath(name, found) != nullptr;
  for (const char* folder = std::getenv("PATH"); folder;) {
    const std::size_t length = std::strcspn(folder, ":");
    Path path;
    std::snprintf(path, sizeof path, "%.*s%s%s", static_cast<int>(length), folder,
                  length ? "/" : "", name);
    if (is_runnable(path)) return realpath(path, found) != nullptr;
    folder = folder[length] ? folder + length + 1 : nullptr;
  }
  return false;
}

}  // namespace

const void* program_headers() {
  const void* headers = nullptr;
  search_images([&](const dl_phdr_info& first) { return (headers = first.dlpi_phdr) != nullptr; });
  return headers;
}

const char* program_name() {
  Dl_info program{};
  return dladdr(program_headers(), &program) && program.dli_fname ? program.dli_fname : "";
}

// The first answer is kept, because the name may be relative to a folder that the program leaves.
// No thread waits for another, which may be waiting for the loader.
const char* program_file() {
  static constinit Path kept = "";
  static constinit std::atomic<bool> is_claimed{false}, is_kept{false};
  // Acquire, paired with the release below.
  if (is_kept.load(std::memory_order_acquire)) return kept;
  const Unobtrusive unobtrusive;
  if (is_claimed.exchange(true, std::memory_order_relaxed)) return "";
  if (!find_program(kept)) *kept = '\0';
  is_kept.store(true, std::memory_order_release);
  return kept;
}

const char* environment_variable(const char* name) {
  return is_privileged() ? nullptr : std::getenv(name);
}

}  // namespace baton::os
