// Which optional features this runtime has.
#include <objc/capabilities.h>

int objc_test_capability(int capability) {
  return capability >= OBJC_CAP_EXCEPTIONS && capability < OBJC_CAP_TRACING &&
         capability != OBJC_CAP_LOW_MEMORY && capability != OBJC_CAP_GARBAGE_COLLECTION;
}
