// Loaded images on ELF systems.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>

#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {
namespace {

// Null for the image that holds the runtime. Opening that before its turn would run the
// constructors of the libraries that it needs.
void* open_again(const char* path, int flags) {
  const bool is_own = path == find_loaded_image(reinterpret_cast<std::uintptr_t>(&open_again)).path;
  return is_own ? nullptr : dlopen(path, RTLD_LAZY | RTLD_NOLOAD | flags);
}

// Threads keep an exit callback in the runtime, and the kernel the address of their last sequence.
// The shared library is linked to stay, but the static one may be part of any other library.
[[gnu::constructor]] void pin_own_image() {
  const char* path = find_loaded_image(reinterpret_cast<std::uintptr_t>(&open_again)).path;
  const Unobtrusive unobtrusive;
  if (path && *path) dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

[[clang::no_sanitize("address", "thread")]] const void** find_word(std::span<const void*> words,
                                                                   const void* value) {
  for (const void*& word : words) {
    if (word == value) return &word;
  }
  return nullptr;
}

}  // namespace

void* find_thread_local_word(const void* value) {
  const void** found = nullptr;
  for_each_segment(PT_TLS, [&](const dl_phdr_info& image, const ElfW(Phdr) & segment) {
    if (found || !image.dlpi_tls_data || segment.p_align < sizeof(void*)) return;
    found = find_word(
        {static_cast<const void**>(image.dlpi_tls_data), segment.p_memsz / sizeof(void*)}, value);
  });
  return found;
}

// Only glibc leaves the program's name empty.
LoadedImage find_loaded_image(std::uintptr_t address) {
  const void* program = program_headers();
  LoadedImage found;
  search_images([&](const dl_phdr_info& image) {
    for (const auto& segment : std::span(image.dlpi_phdr, image.dlpi_phnum)) {
      if (segment.p_type == PT_LOAD &&
          address - image.dlpi_addr - segment.p_vaddr < segment.p_memsz)
        found = {image.dlpi_phdr == program ? "" : image.dlpi_name, image.dlpi_addr};
    }
    return found.path != nullptr;
  });
  return found;
}

char* copy_image_path(const char* path) {
  if (!path || *path) return path ? strdup(path) : nullptr;
  char* program = realpath(program_file(), nullptr);
  return program ? program : strdup(program_name());
}

char* pin_image(const void* address) {
  const char* path = find_loaded_image(reinterpret_cast<std::uintptr_t>(address)).path;
  if (path && *path) open_again(path, RTLD_NODELETE);
  return copy_image_path(path);
}

char* resolve_image_path(const char* name) {
  return std::strcmp(name, program_name()) == 0 ? copy_image_path("") : realpath(name, nullptr);
}

void* find_interposable(const char* name) { return dlsym(RTLD_DEFAULT, name); }

void* find_dispatch_variable(const char* name, const void* address) {
  const char* path = find_loaded_image(reinterpret_cast<std::uintptr_t>(address)).path;
  void* image = path && *path ? open_again(path, 0) : nullptr;
  return dlsym(image ? image : RTLD_DEFAULT, name);
}

}  // namespace baton::os
