// Bringing loaded classes and categories into use. A class waits until its superclass is in, and a
// category until its class is, which may take a later image.
#pragma once

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

// One round of linking. Every +load that becomes due runs at its end, with no lock held, so that it
// finds all classes and categories in place and may itself load a library.
class Linker {
 public:
  // Locks: classes, for these three.
  void add_class(Class cls, const char* image);
  void add_category(objc_category* category);
  void link();

  // Superclasses before subclasses, and classes before categories. Locks: none held.
  void run_load_methods() const;

 private:
  struct DueLoad {
    Class cls;
    objc_category* category;
    Method method;  // May be null.
  };

  void link_class(Class cls);
  void link_category(Class cls, objc_category* category);

  Vector<DueLoad> due_;
};

}  // namespace baton
