// Whether another image's function takes the place of one of the runtime's.
#include <dlfcn.h>
#include <link.h>

#include "platform/os.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {
namespace {

// A program that is not position-independent lends the address of its stub to a function that it
// only imports.
bool is_stub([[maybe_unused]] const void* address) {
#ifdef __GLIBC__
  Dl_info info{};
  void* symbol = nullptr;
  return dladdr1(address, &info, &symbol, RTLD_DL_SYMENT) && symbol &&
         static_cast<const ElfW(Sym)*>(symbol)->st_shndx == SHN_UNDEF;
#else
  return false;
#endif
}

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
  return image_of(found) != image_of(reinterpret_cast<const void*>(&image_of)) && !is_stub(found);
}

}  // namespace baton::os
