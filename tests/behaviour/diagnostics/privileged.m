// Run by run-privileged, which looks at what the runtime prints.
#include <objc/BatonObject.h>
#include <stdio.h>
#include <sys/auxv.h>

#include "check.h"

TEST(says_whether_it_is_privileged) {
  CHECK([BatonObject class] == objc_lookUpClass("BatonObject"));
  fputs(getauxval(AT_SECURE) ? "privileged\n" : "ordinary\n", stderr);
}
