// The recursive lock behind @synchronized, which every object has. Locking nil does nothing.
#ifndef BATON_OBJC_SYNC_H
#define BATON_OBJC_SYNC_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// Waits for the object's lock and takes it. Returns OBJC_SYNC_SUCCESS.
OBJC_PUBLIC int objc_sync_enter(id object);
/// Takes the lock unless another thread holds it, and says whether it did.
OBJC_PUBLIC BOOL objc_sync_try_enter(id object);
/// Undoes one entry. Returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR if this thread made none.
OBJC_PUBLIC int objc_sync_exit(id object);

OBJC_EXTERN_C_END

#endif
