// The pool of selectors, and the classes that draw on it.
#include "class_factory.h"

#include "loop.h"
#include "workloads.h"

enum { selector_pool_size = 4096 };

static SEL selector_pool[selector_pool_size];
static const char void_method_types[] = "v16@0:8";

static void empty_method(id self, SEL selector) {
  (void)self;
  (void)selector;
}

size_t random_below(size_t limit) {
  static unsigned short state[3] = {1, 2, 3};
  return (size_t)nrand48(state) % limit;
}

void prepare_selectors(void) {
  for (size_t i = 0; i < selector_pool_size; ++i) {
    char name[32];
    snprintf(name, sizeof name, "scattered%zu", i);
    // Typed, like the selectors at a compiled call site.
    selector_pool[i] = sel_registerTypedName_np(name, void_method_types);
  }
}

Class make_scattered_class(SEL* selectors, size_t count) {
  static size_t classes_made;
  char name[32];
  snprintf(name, sizeof name, "Scattered%zu", classes_made++);
  Class cls = objc_allocateClassPair(objc_getClass("BenchObject"), name, 0);
  require(cls != Nil, "a class can be made");
  for (size_t i = 0; i < count; ++i) {
    // A partial shuffle, so that no selector is drawn twice.
    size_t drawn = i + random_below(selector_pool_size - i);
    selectors[i] = selector_pool[drawn];
    selector_pool[drawn] = selector_pool[i];
    selector_pool[i] = selectors[i];
    require(class_addMethod(cls, selectors[i], (IMP)(void*)empty_method, void_method_types),
            "a method can be added");
  }
  objc_registerClassPair(cls);
  return cls;
}
