// The garbage collector's API, without a collector (see <objc/objc-auto.h>).
#include <objc/objc-auto.h>

#include <cstring>

#include "support/atomic_word.h"

void objc_collect(unsigned long) {}
void objc_clear_stack(unsigned long) {}
void objc_startCollectorThread(void) {}
void objc_finalizeOnMainThread(Class) {}
void objc_registerThreadWithCollector(void) {}
void objc_unregisterThreadWithCollector(void) {}
void objc_assertRegisteredThreadWithCollector(void) {}
BOOL objc_collectingEnabled(void) { return NO; }
BOOL objc_collecting_enabled(void) { return NO; }
BOOL objc_is_finalized(void*) { return NO; }

BOOL objc_atomicCompareAndSwapPtr(id expected, id desired, volatile id* location) {
  return location &&
         baton::atomic_word::compare_and_swap(*const_cast<id*>(location), expected, desired);
}

#define BATON_SAME_AS_SWAP(kind)                                                         \
  BOOL objc_atomicCompareAndSwap##kind(id expected, id desired, volatile id* location) { \
    return objc_atomicCompareAndSwapPtr(expected, desired, location);                    \
  }
BATON_SAME_AS_SWAP(PtrBarrier)
BATON_SAME_AS_SWAP(Global)
BATON_SAME_AS_SWAP(GlobalBarrier)
BATON_SAME_AS_SWAP(InstanceVariable)
BATON_SAME_AS_SWAP(InstanceVariableBarrier)

id objc_assign_strongCast(id value, id* location) { return location ? *location = value : nullptr; }
id objc_assign_global(id value, id* location) { return objc_assign_strongCast(value, location); }
id objc_assign_weak(id value, id* location) { return objc_assign_strongCast(value, location); }
id objc_read_weak(id* location) { return location ? *location : nullptr; }

id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
  if (!object) return nullptr;
  return *reinterpret_cast<id*>(reinterpret_cast<char*>(object) + offset) = value;
}

void* objc_memmove_collectable(void* destination, const void* source, size_t size) {
  return destination && source ? std::memmove(destination, source, size) : destination;
}

extern "C" {
OBJC_PUBLIC void objc_set_collection_ratio(size_t) {}
OBJC_PUBLIC void objc_set_collection_threshold(size_t) {}
OBJC_PUBLIC id objc_allocate_object(Class cls, int extra_bytes) {
  return extra_bytes < 0 ? nullptr : class_createInstance(cls, static_cast<size_t>(extra_bytes));
}
}
