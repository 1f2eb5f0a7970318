// Reading and writing an object's ivars as their ownership demands, and copying instances.
#include <objc/objc-arc.h>

#include <algorithm>
#include <cstring>

#include "lifetime/uncounted.h"

using namespace baton;

namespace {

id* ivar_in(id object, Ivar ivar) {
  return reinterpret_cast<id*>(reinterpret_cast<char*>(object) + *ivar->offset);
}

void store(id object, Ivar ivar, id value, objc_ivar::Ownership if_unknown) {
  if (!is_in_memory(object) || !ivar) return;
  switch (ivar->ownership() == objc_ivar::unknown ? if_unknown : ivar->ownership()) {
    case objc_ivar::strong:
      objc_storeStrong(ivar_in(object, ivar), value);
      break;
    case objc_ivar::weak:
      objc_storeWeak(ivar_in(object, ivar), value);
      break;
    default:
      *ivar_in(object, ivar) = value;
  }
}

// Strong and weak ivars may be arrays.
void copy_references(id copy, id original, objc_ivar& ivar) {
  for (std::size_t i = 0; i < ivar.size / sizeof(id); ++i) {
    id* location = ivar_in(copy, &ivar) + i;
    if (ivar.ownership() == objc_ivar::strong) objc_retain(*location);
    if (ivar.ownership() == objc_ivar::weak) objc_copyWeak(location, ivar_in(original, &ivar) + i);
  }
}

}  // namespace

id object_getIvar(id object, Ivar ivar) {
  if (!is_in_memory(object) || !ivar) return nullptr;
  id* location = ivar_in(object, ivar);
  return ivar->ownership() == objc_ivar::weak ? objc_loadWeak(location) : *location;
}

void object_setIvar(id object, Ivar ivar, id value) {
  store(object, ivar, value, objc_ivar::unretained);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
  store(object, ivar, value, objc_ivar::strong);
}

Ivar object_getInstanceVariable(id object, const char* name, void** outValue) {
  Ivar ivar = is_in_memory(object) ? class_getInstanceVariable(isa_of(object), name) : nullptr;
  if (outValue) *outValue = ivar ? ivar_in(object, ivar) : nullptr;
  return ivar;
}

Ivar object_setInstanceVariable(id object, const char* name, void* value) {
  Ivar ivar = object_getInstanceVariable(object, name, nullptr);
  if (!ivar || !value) return ivar;
  if (ivar->type && *ivar->type == _C_ID) {
    object_setIvar(object, ivar, *static_cast<id*>(value));
  } else {
    std::memcpy(ivar_in(object, ivar), value, ivar->size);
  }
  return ivar;
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char* name, void* value) {
  Ivar ivar = object_getInstanceVariable(object, name, nullptr);
  object_setIvarWithStrongDefault(object, ivar, static_cast<id>(value));
  return ivar;
}

id object_copy(id object, size_t size) {
  if (!is_in_memory(object)) return object;
  if (is_uncounted(object) || isa_of(object)->has(class_flag::heap_block))
    return objc_retain(object);
  Class cls = object_getClass(object);
  size = std::max(size, class_getInstanceSize(cls));
  id copy = class_createInstance(cls, size - class_getInstanceSize(cls));
  if (!copy) return nullptr;
  std::memcpy(copy + 1, object + 1, size - sizeof(Class));
  for (; cls; cls = cls->superclass) {
    if (!cls->has(class_flag::has_references)) continue;
    for (objc_ivar& ivar : items(cls->ivars)) {
      if (ivar.is_reference()) copy_references(copy, object, ivar);
    }
  }
  return copy;
}
