#include "language/block_classes.h"

#include <objc/message.h>
#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/ivars.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "lifetime/blocks.h"
#include "support/locks.h"
#include "support/seams.h"

namespace baton {
namespace {

// Above _NSBlock until a Foundation puts its own root class there.
constinit objc_class default_root{};
constinit objc_class block_class{};

void define(Class cls, const char* name, Class superclass, std::uintptr_t flags) {
  cls->isa = create<objc_class>();
  cls->isa->info = objc_class::meta_bit;
  cls->name = cls->isa->name = name;
  cls->superclass = superclass;
  add_pair_to_tree(cls, Origin::compiled);
  lay_out_ivars(cls);
  cls->set(flags);
  refresh_traits(cls);
}

template <KnownName Name, auto Function>
void add_default_method() {
  const auto method = [](id block, SEL) { return Function(block); };
  add_method(&default_root, &known_selector<Name>, reinterpret_cast<IMP>(+method), nullptr);
}

}  // namespace

void register_block_classes() {
  BATON_ASSERT_NO_LOCK_HELD();
  const LockGuard guard(locks.classes);
  define(&default_root, "BatonBlockRoot", nullptr, 0);
  define(&block_class, "_NSBlock", &default_root, 0);
  define(&_NSConcreteStackBlock, "_NSConcreteStackBlock", &block_class,
         class_flag::immortal | class_flag::bare_block);
  define(&_NSConcreteGlobalBlock, "_NSConcreteGlobalBlock", &block_class, class_flag::immortal);
  define(&_NSConcreteMallocBlock, "_NSConcreteMallocBlock", &block_class, class_flag::heap_block);
  define(&_NSConcreteAutoBlock, "_NSConcreteAutoBlock", &block_class, class_flag::immortal);
  define(&_NSConcreteFinalizingBlock, "_NSConcreteFinalizingBlock", &block_class,
         class_flag::immortal);
  for_each_in_subtree(&block_class, [](Class cls) { publish_class(cls->name, cls); });

  add_default_method<name_copy, objc_retainBlock>();
  add_default_method<name_arc_compliant, objc_opt_self>();  // A marker, which is never sent.
  add_default_method<name_retain, objc_retain>();
  add_default_method<name_release, objc_release>();
  add_default_method<name_autorelease, objc_autorelease>();
}

}  // namespace baton

extern "C" OBJC_PUBLIC BOOL objc_create_block_classes_as_subclasses_of(Class superclass) {
  using namespace baton;
  start_runtime();
  const LockGuard guard(locks.classes);
  if (!superclass || block_class.superclass != &default_root) return NO;
  state_of(superclass);
  move_pair_in_tree(&block_class, superclass);
  return YES;
}
