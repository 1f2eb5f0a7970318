// With glibc, a handle is the loader's record of the image.
#include <dlfcn.h>

#include "platform/personalities.h"
#include "platform/port.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {

std::uint64_t identify_image(const void* address) {
#if __GLIBC_PREREQ(2, 35)
  // As the unwinder does, since it takes no lock.
  dl_find_object image;
  if (_dl_find_object(const_cast<void*>(address), &image) != 0) return 0;
  return mix_image_number(reinterpret_cast<std::uintptr_t>(image.dlfo_eh_frame),
                          reinterpret_cast<std::uintptr_t>(image.dlfo_map_end));
#else
  return identify_listed_image(address);
#endif
}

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
