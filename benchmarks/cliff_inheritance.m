// The cliff of many subclasses that are each sent the same inherited methods, as a GUI's views are.
#include <objc/objc-arc.h>

#include "class_factory.h"
#include "cliffs.h"
#include "loop.h"
#include "workloads.h"

enum { class_count = 2000, inherited_count = 300, own_count = 3 };

static void do_nothing(id self, SEL selector) {
  (void)self;
  (void)selector;
}

double bytes_of_inherited_sends(double (*bytes_in_use)(void)) {
  prepare_selectors();
  SEL selectors[inherited_count];
  Class base = make_scattered_class(selectors, inherited_count);
  const double before = bytes_in_use();
  for (size_t i = 0; i < class_count; ++i) {
    char name[32];
    snprintf(name, sizeof name, "View%zu", i);
    Class cls = objc_allocateClassPair(base, name, 0);
    require(cls != Nil, "a class can be made");
    for (size_t own = 0; own < own_count; ++own) {
      SEL overridden = selectors[random_below(inherited_count)];
      class_addMethod(cls, overridden, (IMP)(void*)do_nothing, sel_getType_np(overridden));
    }
    objc_registerClassPair(cls);
    id view = class_createInstance(cls, 0);
    for (size_t method = 0; method < inherited_count; ++method) send_void(view, selectors[method]);
    objc_release(view);
  }
  return bytes_in_use() - before;
}
