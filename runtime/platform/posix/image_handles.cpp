// A handle is opaque, so each image is opened again to see whose it is.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>

#include "platform/personalities.h"
#include "platform/port.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {
namespace {

// A copy, because the loader must not be called during a visit. Null beyond the last image.
char* copy_name_of_image(std::size_t index) {
  char* name = nullptr;
  search_images([&](const dl_phdr_info& image) {
    if (index-- != 0) return false;
    name = strdup(image.dlpi_name ? image.dlpi_name : "");
    return true;
  });
  return name;
}

bool opens_as(const char* name, const void* handle) {
  void* opened = dlopen(name, RTLD_LAZY | (name ? RTLD_NOLOAD : 0));
  // Or the program would find an error that is not its own.
  if (!opened) dlerror();
  if (opened) dlclose(opened);
  return opened && opened == handle;
}

}  // namespace

std::uint64_t identify_image(const void* address) { return identify_listed_image(address); }

char* find_image_path(const void* address_or_handle) {
  // First, because musl's handle for the program is an address in the C library.
  if (opens_as(nullptr, address_or_handle)) return copy_image_path("");
  if (const char* path =
          find_loaded_image(reinterpret_cast<std::uintptr_t>(address_or_handle)).path)
    return copy_image_path(path);
  for (std::size_t index = 1; char* name = copy_name_of_image(index); ++index) {
    if (*name && opens_as(name, address_or_handle)) return name;
    std::free(name);
  }
  return nullptr;
}

}  // namespace baton::os
