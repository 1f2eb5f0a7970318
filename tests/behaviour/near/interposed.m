// A function that the user has interposed stays theirs, and the others still move.
#include <dlfcn.h>
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#include "check.h"
#include "imports.h"
#include "workload.h"

TEST(the_interposer_sees_each_call) {
  const volatile int* retains = dlsym(RTLD_DEFAULT, "interposed_retains");
  CHECK(retains);
  id object = [BatonObject new];
  const int before = *retains;
  for (int i = 0; i < 3; i++) objc_retain(object);
  CHECK_EQ(*retains - before, 3);
  CHECK_EQ(object_getRetainCount_np(object), 4);
  for (int i = 0; i < 4; i++) objc_release(object);
}

TEST(it_works_together_with_the_near_functions) {
  CHECK(is_near("objc_release"));
  run_workload();
}
