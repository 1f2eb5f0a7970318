// The garbage collector's API. There is no collector: calls that would control it do nothing, and
// barriers are ordinary memory operations that change no reference count.
#ifndef BATON_OBJC_AUTO_H
#define BATON_OBJC_AUTO_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

/// Options of objc_collect().
enum {
  OBJC_RATIO_COLLECTION = 0,
  OBJC_GENERATIONAL_COLLECTION = 1,
  OBJC_FULL_COLLECTION = 2,
  OBJC_EXHAUSTIVE_COLLECTION = 3,
  OBJC_COLLECT_IF_NEEDED = 8,
  OBJC_WAIT_UNTIL_DONE = 16
};

/// The option of objc_clear_stack().
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

/// These do nothing.
OBJC_PUBLIC void objc_collect(unsigned long options);
OBJC_PUBLIC void objc_clear_stack(unsigned long options);
OBJC_PUBLIC void objc_startCollectorThread(void);
OBJC_PUBLIC void objc_finalizeOnMainThread(Class cls);
OBJC_PUBLIC void objc_registerThreadWithCollector(void);
OBJC_PUBLIC void objc_unregisterThreadWithCollector(void);
OBJC_PUBLIC void objc_assertRegisteredThreadWithCollector(void);

/// These return NO.
OBJC_PUBLIC BOOL objc_collectingEnabled(void);
OBJC_PUBLIC BOOL objc_collecting_enabled(void);
OBJC_PUBLIC BOOL objc_is_finalized(void* pointer);

/// Each stores `desired` atomically if `*location` is `expected`, and says whether it did.
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapPtr(id expected, id desired, volatile id* location);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapPtrBarrier(id expected, id desired,
                                                     volatile id* location);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapGlobal(id expected, id desired, volatile id* location);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapGlobalBarrier(id expected, id desired,
                                                        volatile id* location);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapInstanceVariable(id expected, id desired,
                                                           volatile id* location);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapInstanceVariableBarrier(id expected, id desired,
                                                                  volatile id* location);

/// Each stores `value` and returns it. The "weak" one is not zeroed later.
OBJC_PUBLIC id objc_assign_strongCast(id value, id* location);
OBJC_PUBLIC id objc_assign_global(id value, id* location);
OBJC_PUBLIC id objc_assign_weak(id value, id* location);
OBJC_PUBLIC id objc_assign_ivar(id value, id object, ptrdiff_t offset);
/// Returns `*location`.
OBJC_PUBLIC id objc_read_weak(id* location);
/// The same as memmove().
OBJC_PUBLIC void* objc_memmove_collectable(void* destination, const void* source, size_t size);

OBJC_EXTERN_C_END

#endif
