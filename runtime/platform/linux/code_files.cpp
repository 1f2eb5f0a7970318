// How code is mapped on Linux.
#include <sys/auxv.h>
#include <sys/mman.h>

#include "platform/posix/services.h"

namespace baton::os {

int code_protection() {
#if defined(PROT_BTI) && defined(HWCAP2_BTI)
  if (getauxval(AT_HWCAP2) & HWCAP2_BTI) return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
  return PROT_READ | PROT_EXEC;
}

int open_nameless_file() { return memfd_create("objc-trampolines", MFD_CLOEXEC); }

}  // namespace baton::os
