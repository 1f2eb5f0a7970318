// A static program that calls so little of the runtime that the linker could leave out its classes.
#include <objc/runtime.h>

#include "check.h"

TEST(the_runtimes_own_classes_are_linked_in) {
  CHECK(objc_getClass("BatonObject"));
  CHECK(objc_allocateProtocol("Made"));
}
