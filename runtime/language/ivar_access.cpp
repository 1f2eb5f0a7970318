// Reading and writing an object's ivars as their ownership demands, and copying instances.
#include <objc/objc-arc.h>

#include <algorithm>
#include <cstring>

#include "classes/objects.h"

using namespace baton;

namespace {

id* slot_of(id object, Ivar ivar) {
  return reinterpret_cast<id*>(reinterpret_cast<char*>(object) + *ivar->offset);
}

void store(id object, Ivar ivar, id value, objc_ivar::Ownership if_unknown) {
  if (!is_in_memory(object) || !ivar) return;
  switch (ivar->ownership() == objc_ivar::unknown ? if_unknown : ivar->ownership()) {
    case objc_ivar::strong:
      objc_storeStrong(slot_of(object, ivar), value);
      break;
    case objc_ivar::weak:
      objc_storeWeak(slot_of(object, ivar), value);
      break;
    default:
      *slot_of(object, ivar) = value;
  }
}

// Strong and weak ivars may be arrays.
void copy_references(id copy, id original, objc_ivar& ivar) {
  for (std::size_t i = 0; i < ivar.size / sizeof(id); ++i) {
    id* slot = slot_of(copy, &ivar) + i;
    if (ivar.ownership() == objc_ivar::strong) objc_retain(*slot);
    if (ivar.ownership() == objc_ivar::weak) objc_copyWeak(slot, slot_of(original, &ivar) + i);
  }
}

}  // namespace

id object_getIvar(id object, Ivar ivar) {
  if (!is_in_memory(object) || !ivar) return nullptr;
  id* slot = slot_of(object, ivar);
  return ivar->ownership() == objc_ivar::weak ? objc_loadWeak(slot) : *slot;
}

void object_setIvar(id object, Ivar ivar, id value) {
  store(object, ivar, value, objc_ivar::unretained);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
  store(object, ivar, value, objc_ivar::strong);
}

Ivar object_getInstanceVariable(id object, const char* name, void** outValue) {
  Ivar ivar = is_in_memory(object) ? class_getInstanceVariable(isa_of(object), name) : nullptr;
  if (outValue) *outValue = ivar ? slot_of(object, ivar) : nullptr;
  return ivar;
}

Ivar object_setInstanceVariable(id object, const char* name, void* value) {
  Ivar ivar = object_getInstanceVariable(object, name, nullptr);
  if (!ivar || !value) return ivar;
  if (ivar->type && *ivar->type == _C_ID) {
    object_setIvar(object, ivar, *static_cast<id*>(value));
  } else {
    std::memcpy(slot_of(object, ivar), value, ivar->size);
  }
  return ivar;
}

// `size` counts the whole instance, extra bytes included; less means no extra bytes.
extern "C" OBJC_PUBLIC id object_copy(id object, size_t size) {
  if (!is_in_memory(object) || isa_of(object)->has(class_flag::immortal)) return object;
  if (isa_of(object)->has(class_flag::heap_block)) return objc_retain(object);
  Class cls = object_getClass(object);
  size = std::max(size, class_getInstanceSize(cls));
  id copy = class_createInstance(cls, size - class_getInstanceSize(cls));
  if (!copy) return nullptr;
  std::memcpy(copy + 1, object + 1, size - sizeof(Class));
  for (; cls; cls = cls->superclass) {
    for (objc_ivar& ivar : items(cls->ivars)) copy_references(copy, object, ivar);
  }
  return copy;
}
