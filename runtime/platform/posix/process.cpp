// The environment, standard error and loaded images on ELF systems.
#include <dlfcn.h>
#include <link.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "platform/os.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {
namespace {

struct ImageSearch {
  std::uintptr_t address;
  LoadedImage found;
};

int match_image(dl_phdr_info* image, std::size_t, void* context) {
  auto& search = *static_cast<ImageSearch*>(context);
  for (const auto& segment : std::span(image->dlpi_phdr, image->dlpi_phnum)) {
    if (segment.p_type == PT_LOAD &&
        search.address - image->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
      search.found = {image->dlpi_name, image->dlpi_addr};
      return 1;
    }
  }
  return 0;
}

}  // namespace

LoadedImage find_loaded_image(std::uintptr_t address) {
  ImageSearch search{address, {}};
  dl_iterate_phdr(match_image, &search);
  return search.found;
}

char* pin_image(const void* address) {
  const char* path = find_loaded_image(reinterpret_cast<std::uintptr_t>(address)).path;
  if (!path) return nullptr;
  if (!*path) {
    char* program = realpath("/proc/self/exe", nullptr);
    return program ? program : strdup(program_invocation_name);
  }
  dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  return strdup(path);
}

const char* environment_variable(const char* name) { return secure_getenv(name); }

void write_error(const char* text, std::size_t length) {
  const int saved = errno;
  while (length > 0) {
    // Not write(), which is a cancellation point: the caller may hold a lock.
    const long written = syscall(SYS_write, STDERR_FILENO, text, length);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) break;
    text += written;
    length -= static_cast<std::size_t>(written);
  }
  errno = saved;
}

}  // namespace baton::os
