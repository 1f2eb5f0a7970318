// Bringing loaded classes and categories into use. A class waits until its superclass is in, and a
// category until its class is, which may take a later image.
#pragma once

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

struct ClassSource {
  const char* image = nullptr;
  // For the older ABIs: the superclass, and a second place for each ivar's offset.
  const char* superclass_name = nullptr;
  std::int32_t** offset_variables = nullptr;
};

// For a class that has not been linked.
inline EmittedMethodList* emitted_methods(Class cls) {
  return reinterpret_cast<EmittedMethodList*>(cls->methods);
}

// One round of linking. Every +load that becomes due runs at its end, with no lock held, so that it
// finds all classes and categories in place and may itself load a library.
class Linker {
 public:
  // Locks: classes, for these three.
  void add_class(Class cls, const ClassSource& source);
  void add_category(objc_category* category);
  void link();

  // Sends +load: superclasses before subclasses, and classes before categories. Locks: none held.
  void finish() const;

 private:
  struct Arrival {
    Class cls;
    objc_category* category;  // Null for the class itself.
    Method category_load;
  };
  struct Repeat {
    Class cls;
    const char* image;
  };

  bool link_lineage(Class cls);
  void link_class(Class cls);
  void link_category(Class cls, objc_category* category);

  Vector<Arrival> arrivals_;
  Vector<Repeat> repeats_;
};

}  // namespace baton
