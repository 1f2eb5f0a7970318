// Which optional features this runtime has.
#include <objc/capabilities.h>
#include <objc/hooks.h>

#include <cerrno>

int objc_test_capability(int capability) {
  return capability >= OBJC_CAP_EXCEPTIONS && capability < OBJC_CAP_TRACING &&
         capability != OBJC_CAP_LOW_MEMORY && capability != OBJC_CAP_GARBAGE_COLLECTION;
}

int objc_registerTracingHook(SEL, objc_tracing_hook) { return ENOTSUP; }
