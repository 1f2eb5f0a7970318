// An object's class, plain questions about classes, and the classes of small objects.
#include "classes/objects.h"

#include "classes/class_state.h"
#include "support/locks.h"

using namespace baton;

constinit Class baton_small_object_classes[OBJC_SMALL_OBJECT_MASK + 1];

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t classId) {
  // With a single tag bit, Foundation calls the only class number 0.
  if (OBJC_SMALL_OBJECT_MASK == 1 && classId == 0) classId = 1;
  if (!cls || classId == 0 || classId > OBJC_SMALL_OBJECT_MASK) return NO;
  const LockGuard guard(locks.classes);
  if (baton_small_object_classes[classId]) return NO;
  baton_small_object_classes[classId] = cls;
  return YES;
}

Class object_getClass(id object) {
  Class cls = is_in_memory(object) ? isa_of(object) : nullptr;
  if (cls && !cls->has(class_flag::hidden)) [[likely]]
    return cls;
  return visible_class(dispatch_class(object));
}

Class object_setClass(id object, Class cls) {
  if (!is_in_memory(object) || !cls) return object_getClass(object);
  prepare_for_class(object, cls);
  for (;;) {
    Class old = isa_of(object);
    if (hidden_filter_for(old).load(std::memory_order_relaxed))
      return set_class_under_hidden(object, cls);
    if (atomic_word::compare_and_swap(object->isa, old, cls)) return old;
  }
}

const char* object_getClassName(id object) { return class_getName(object_getClass(object)); }

BOOL object_isClass(id object) { return class_isMetaClass(dispatch_class(object)); }

void* object_getIndexedIvars(id object) {
  if (!is_in_memory(object)) return nullptr;
  return reinterpret_cast<char*>(object) + isa_of(object)->instance_size;
}

const char* class_getName(Class cls) { return cls ? cls->name : "nil"; }

Class class_getSuperclass(Class cls) { return cls ? superclass_of(cls) : nullptr; }

BOOL class_isMetaClass(Class cls) { return cls && cls->is_meta(); }

size_t class_getInstanceSize(Class cls) {
  return cls && cls->instance_size > 0 ? static_cast<size_t>(cls->instance_size) : 0;
}

int class_getVersion(Class cls) { return cls ? static_cast<int>(cls->version) : 0; }

void class_setVersion(Class cls, int version) {
  if (cls) cls->version = version;
}
