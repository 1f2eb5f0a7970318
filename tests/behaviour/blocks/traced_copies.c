// Not a second runtime: a tool that passes each call on.
#define _GNU_SOURCE
#include <dlfcn.h>

void* _Block_copy(const void* block) {
  return ((void* (*)(const void*))dlsym(RTLD_NEXT, "_Block_copy"))(block);
}
