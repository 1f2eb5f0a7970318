// Shows that the program around this file really runs on LLVM's C++ runtime and unwinder.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

#include "check.h"

static bool comes_from(const char* symbol, const char* library) {
  Dl_info found;
  return dladdr(dlsym(RTLD_DEFAULT, symbol), &found) && strstr(found.dli_fname, library);
}

TEST(llvm_libraries_come_first) {
  CHECK(comes_from("__cxa_throw", "libc++abi"));
  CHECK(comes_from("_Unwind_RaiseException", "libunwind.so.1"));
}
