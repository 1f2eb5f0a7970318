#include <dlfcn.h>
#include <objc/objc-arc.h>

int interposed_retains;

id objc_retain(id object) {
  interposed_retains++;
  return ((id(*)(id))dlsym(RTLD_NEXT, "objc_retain"))(object);
}
