// Reference counts, autorelease pools and weak references: the calls that ARC code makes.
//
// All accept nil. An object whose class has its own -retain, -release or -autorelease is sent those
// messages, except by the functions that end in _np.
#ifndef __OBJC_ARC_INCLUDED__
#define __OBJC_ARC_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

OBJC_EXTERN_C_BEGIN

/// Adds one to the count and returns `object`.
OBJC_PUBLIC id objc_retain(id object);
/// Takes one from the count. The last release sends -dealloc at once, on this thread.
OBJC_PUBLIC void objc_release(id object);
/// Has the thread's innermost pool release `object` later, and returns it.
OBJC_PUBLIC id objc_autorelease(id object);
/// Retains, then autoreleases.
OBJC_PUBLIC id objc_retainAutorelease(id object);
/// Moves a stack block to the heap, or retains one that is there.
OBJC_PUBLIC id objc_retainBlock(id block);
/// Retains `value`, stores it, and releases what was there. Not atomic.
OBJC_PUBLIC id objc_storeStrong(id* location, id value);

/// Autoreleases a result, or hands its count straight to a caller that is about to claim it.
OBJC_PUBLIC id objc_autoreleaseReturnValue(id object);
/// Retains, then acts as objc_autoreleaseReturnValue().
OBJC_PUBLIC id objc_retainAutoreleaseReturnValue(id object);
/// Takes the count that the call just made handed over, or else retains.
OBJC_PUBLIC id objc_retainAutoreleasedReturnValue(id object);
/// The same as objc_retainAutoreleasedReturnValue().
OBJC_PUBLIC id objc_claimAutoreleasedReturnValue(id object);
/// Releases the count that the call just made handed over, if it did. The result may be dead.
OBJC_PUBLIC id objc_unsafeClaimAutoreleasedReturnValue(id object);

/// Opens a pool on this thread and returns its token.
OBJC_PUBLIC void* objc_autoreleasePoolPush(void);
/// Releases what was autoreleased since that push, inner pools included.
OBJC_PUBLIC void objc_autoreleasePoolPop(void* token);
/// How many releases are pending in this thread's pools.
OBJC_PUBLIC unsigned long objc_arc_autorelease_count_np(void);
/// How many of those are of `object`.
OBJC_PUBLIC unsigned long objc_arc_autorelease_count_for_object_np(id object);
/// Prints this thread's pools and their objects on standard error.
OBJC_PUBLIC void _objc_autoreleasePoolPrint(void);

// If an object has -allowsWeakReference, each store asks it. If it has -retainWeakReference, each
// load sends that in place of a retain.

/// Makes uninitialised memory a weak reference. Returns `value`, or nil if that is dying or
/// refuses.
OBJC_PUBLIC id objc_initWeak(id* location, id value);
/// Changes a weak reference, or a zeroed location. Returns `value`, or nil if that is dying.
OBJC_PUBLIC id objc_storeWeak(id* location, id value);
/// Like objc_initWeak(), without a warning if the object refuses.
OBJC_PUBLIC id objc_initWeakOrNil(id* location, id value);
/// Like objc_storeWeak(), likewise.
OBJC_PUBLIC id objc_storeWeakOrNil(id* location, id value);
/// The referent, retained; nil once its last release has begun. Never read the location directly.
OBJC_PUBLIC id objc_loadWeakRetained(id* location);
/// The same, autoreleased.
OBJC_PUBLIC id objc_loadWeak(id* location);
/// Makes uninitialised memory a second weak reference to the referent of `source`.
OBJC_PUBLIC void objc_copyWeak(id* destination, id* source);
/// Moves a weak reference to uninitialised memory, leaving `source` nil.
OBJC_PUBLIC void objc_moveWeak(id* destination, id* source);
/// Ends a weak reference, so that its memory can be reused.
OBJC_PUBLIC void objc_destroyWeak(id* location);

/// Adds one to the runtime's own count without a message: the body of a root class's -retain.
OBJC_PUBLIC id objc_retain_fast_np(id object) OBJC_NONPORTABLE;
/// The body of a root class's -release.
OBJC_PUBLIC void objc_release_fast_np(id object) OBJC_NONPORTABLE;
/// The same, but the last release clears weak references and returns YES: the caller deallocates.
OBJC_PUBLIC BOOL objc_release_fast_no_destroy_np(id object) OBJC_NONPORTABLE;
/// The runtime's own count; 0 during -dealloc.
OBJC_PUBLIC size_t object_getRetainCount_np(id object) OBJC_NONPORTABLE;
/// Clears the weak references to a dying object. For a live one, does nothing and returns NO.
OBJC_PUBLIC BOOL objc_delete_weak_refs(id object);

OBJC_EXTERN_C_END

#endif
