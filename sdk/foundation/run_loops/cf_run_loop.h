// Core Foundation's run loops, which stand in for gnustep-corebase's. Each is a face of its
// thread's NSRunLoop, so whichever of the two runs serves the timers and sources of both, and the
// main queue.
#pragma once

#import <Foundation/Foundation.h>

// One lock guards every loop and item. No callback runs under it.
#define RUN_LOOP_LOCK BatonRunLoopItem.class

@class BatonRunLoopMode;

typedef NS_ENUM(int, BatonItemKind) { BatonSource, BatonObserver, BatonTimer, BatonBlock };

// A source, observer, timer or block.
@interface BatonRunLoopItem : NSObject {
 @public
  BatonItemKind kind;
  CFIndex order;
  bool is_invalid, repeats, is_running;
  // The contexts of timers and observers are the first fields of a source's.
  CFRunLoopSourceContext context;
  void (^body)(BatonRunLoopItem*, CFRunLoopActivity);
  CFOptionFlags activities;
  CFTimeInterval interval;
  // When it must next run: a block or a signalled source at once, and an idle source never.
  CFAbsoluteTime due;
  NSHashTable<BatonRunLoopMode*>* modes;
}
- (void)setDue:(CFAbsoluteTime)time;
- (void)invalidate;
// Runs it if it is an observer of the activity, or, for none, if it is due.
- (bool)runForActivity:(CFRunLoopActivity)activity;
@end

@interface BatonRunLoopMode : NSObject
- (void)add:(BatonRunLoopItem*)item;
- (void)remove:(BatonRunLoopItem*)item;
// Tells the mode that the time at which an item is due has changed.
- (void)rearm;
@end

__attribute__((visibility("hidden"))) BatonRunLoopItem* new_run_loop_item(
    BatonItemKind kind, CFIndex order, void (^body)(BatonRunLoopItem*, CFRunLoopActivity));
