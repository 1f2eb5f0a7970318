// glibc gives the symbol at an address, which says whether its image defines it.
#include <dlfcn.h>
#include <link.h>

#include "platform/posix/services.h"

namespace baton::os {

bool is_import_stub(const void* address) {
  Dl_info info{};
  void* symbol = nullptr;
  return dladdr1(address, &info, &symbol, RTLD_DL_SYMENT) && symbol &&
         static_cast<const ElfW(Sym)*>(symbol)->st_shndx == SHN_UNDEF;
}

}  // namespace baton::os
