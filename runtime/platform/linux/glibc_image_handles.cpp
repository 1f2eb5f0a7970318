// With glibc, a handle is the loader's record of the image.
#include "platform/port.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {

char* find_image_path(const void* address_or_handle) {
  const char* path = find_loaded_image(reinterpret_cast<std::uintptr_t>(address_or_handle)).path;
  if (path) return copy_image_path(path);
  // The loader keeps its list still during a visit.
  search_images([&](const dl_phdr_info&) {
    for (const link_map* image = _r_debug.r_map; image; image = image->l_next) {
      if (image == address_or_handle) path = image->l_name;
    }
    return true;
  });
  return copy_image_path(path);
}

}  // namespace baton::os
