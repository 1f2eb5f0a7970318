// Observers and timers that run a block. <CoreFoundation/CFRunLoop.h> includes this.
#pragma once

#ifdef __BLOCKS__
CF_EXPORT CF_RETURNS_RETAINED CFRunLoopObserverRef CFRunLoopObserverCreateWithHandler(
    CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats, CFIndex order,
    void (^handler)(CFRunLoopObserverRef observer, CFRunLoopActivity activity));

CF_EXPORT CF_RETURNS_RETAINED CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(
    CFAllocatorRef allocator, CFAbsoluteTime date, CFTimeInterval interval, CFOptionFlags flags,
    CFIndex order, void (^handler)(CFRunLoopTimerRef timer));
#endif
