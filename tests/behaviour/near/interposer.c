// Counts the calls of objc_retain(), from inside the program or preloaded.
#include <dlfcn.h>

int interposed_retains;

void* objc_retain(void* object) {
  interposed_retains++;
  return ((void* (*)(void*))dlsym(RTLD_NEXT, "objc_retain"))(object);
}
