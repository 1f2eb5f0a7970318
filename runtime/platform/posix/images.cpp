// Loaded images on ELF systems.
#include <dlfcn.h>

#include <algorithm>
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

bool holds(const dl_phdr_info& image, std::uintptr_t address) {
  return std::ranges::any_of(std::span(image.dlpi_phdr, image.dlpi_phnum),
                             [&](const auto& segment) {
                               return segment.p_type == PT_LOAD &&
                                      address - image.dlpi_addr - segment.p_vaddr < segment.p_memsz;
                             });
}

dl_phdr_info describe_image(const void* address) {
  dl_phdr_info found{};
  search_images([&](const dl_phdr_info& image) {
    if (holds(image, reinterpret_cast<std::uintptr_t>(address))) found = image;
    return found.dlpi_phdr != nullptr;
  });
  return found;
}

std::uint64_t identify_listed_image(const void* address) {
  const dl_phdr_info image = describe_image(address);
  std::uint64_t number = image.dlpi_addr;
  for (const auto& segment : std::span(image.dlpi_phdr, image.dlpi_phnum))
    number = mix_image_number(number, segment.p_memsz);
  return number;
}

// Only glibc leaves the program's name empty.
LoadedImage find_loaded_image(std::uintptr_t address) {
  const dl_phdr_info image = describe_image(reinterpret_cast<const void*>(address));
  if (!image.dlpi_phdr) return {};
  return {image.dlpi_phdr == program_headers() ? "" : image.dlpi_name, image.dlpi_addr};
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
