// Whether another image's function takes the place of one of the runtime's.
#include <dlfcn.h>

#include "platform/os.h"
#include "platform/posix/loaded_image.h"
#include "platform/posix/services.h"

namespace baton::os {
namespace {

const char* image_of(const void* address) {
  return find_loaded_image(reinterpret_cast<std::uintptr_t>(address)).path;
}

}  // namespace

bool is_interposed(const char* name) {
  const void* found = dlsym(RTLD_DEFAULT, name);
  if (!found) {
    // The program is not to find the runtime's failure there.
    static_cast<void>(dlerror());
    return false;
  }
  return image_of(found) != image_of(reinterpret_cast<const void*>(&image_of)) &&
         !is_import_stub(found);
}

}  // namespace baton::os
