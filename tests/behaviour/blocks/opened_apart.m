// A library that was opened apart from the runtime, and has another blocks runtime to itself.
#include <dlfcn.h>

#include "tracked.h"

typedef int (^Reader)(void);

TEST(it_keeps_a_copy_of_its_own) {
  void* library = dlopen(OTHER_RUNTIME, RTLD_NOW | RTLD_LOCAL);
  CHECK(library);
  void* (*copy)(const void*) = (void* (*)(const void*))dlsym(library, "_Block_copy");
  void (*release)(const void*) = (void (*)(const void*))dlsym(library, "_Block_release");
  void* queued;
  @autoreleasepool {
    Tracked* object = [Tracked new];
    __block int calls = 3;
    Reader reader = ^{
      return object->value + calls++;
    };
    queued = copy((__bridge void*)reader);
    release(copy((__bridge void*)reader));
    CHECK_EQ(reader(), 3);
  }
  __unsafe_unretained Reader later = (__bridge Reader)queued;
  CHECK_EQ(later() + take_deaths(), 4);
  release(queued);
  CHECK_EQ(take_deaths(), 1);
}
