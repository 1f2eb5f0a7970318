#include "inlining.h"

static __thread const void* site;

__attribute__((noinline)) void note_site(void) { site = __builtin_return_address(0); }

const void* last_site(void) { return site; }

bool ran_a_copy_of(id receiver, SEL selector) {
  const void* sent = site;
  const IMP original = class_getMethodImplementation(object_getClass(receiver), selector);
  ((int (*)(id, SEL))original)(receiver, selector);
  return site != sent;
}
