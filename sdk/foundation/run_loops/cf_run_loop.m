// Core Foundation's run loops and their modes.
#include "cf_run_loop.h"

#include <objc/runtime.h>
#include <sys/timerfd.h>

const CFStringRef kCFRunLoopDefaultMode = CFSTR("NSDefaultRunLoopMode");
const CFStringRef kCFRunLoopCommonModes = CFSTR("NSRunLoopCommonModes");

// One call of CFRunLoopRunInMode().
typedef struct {
  __unsafe_unretained BatonRunLoopMode* mode;
  bool is_stopped, is_waiting;
} Run;

@interface BatonRunLoop : NSObject {
 @public
  __weak NSThread* thread;
  NSMutableDictionary<NSString*, BatonRunLoopMode*>* modes;
  NSMutableSet<NSString*>* common_names;
  Run* innermost;
}
@end

@interface BatonRunLoopMode () <RunLoopEvents> {
 @public
  NSString* name;
  __weak BatonRunLoop* loop;
  NSArray<BatonRunLoopItem*>*
      items;  // In their order. Replaced, so that a pass can go on unlocked.
  int alarm;  // A timerfd, which NSRunLoop watches while the mode has work.
  bool must_wake;
  // Only the loop's thread uses these.
  bool is_watched, rang, has_handled_source;
  int waiters;
}
@property (readonly) NSArray<BatonRunLoopItem*>* items;
@end

@implementation BatonRunLoopMode
- (void)dealloc {
  @synchronized(RUN_LOOP_LOCK) {
    for (BatonRunLoopItem* item in items) [item->modes removeObject:self];
  }
  close(alarm);
}

- (void)add:(BatonRunLoopItem*)item {
  @synchronized(RUN_LOOP_LOCK) {
    if (item->is_invalid || [item->modes containsObject:self]) return;
    NSMutableArray* changed = [items mutableCopy];
    NSUInteger place = items.count;
    while (place > 0 && items[place - 1]->order > item->order) place--;
    [changed insertObject:item atIndex:place];
    items = changed;
    [item->modes addObject:self];
  }
  [self tell:item->context.schedule about:item];
}

- (void)remove:(BatonRunLoopItem*)item {
  __attribute__((objc_precise_lifetime)) BatonRunLoopItem* kept = item;
  @synchronized(RUN_LOOP_LOCK) {
    if (![item->modes containsObject:self]) return;
    NSMutableArray* changed = [items mutableCopy];
    [changed removeObjectIdenticalTo:item];
    items = changed;
    [item->modes removeObject:self];
  }
  [self tell:kept->context.cancel about:kept];
}

// The mode that only lists the common items is never run.
- (void)tell:(CFRunLoopScheduleCallBack)callback about:(BatonRunLoopItem*)item {
  if ([name isEqual:NSRunLoopCommonModes]) return;
  BatonRunLoop* owner = loop;
  if (callback) callback(item->context.info, (__bridge void*)owner, (__bridge CFStringRef)name);
  [self rearm];
  NSThread* thread = owner ? owner->thread : nil;
  if (thread == NSThread.currentThread) {
    [self updateWatch];
  } else if (thread && !thread.isFinished) {
    [self performSelector:@selector(updateWatch)
                 onThread:thread
               withObject:nil
            waitUntilDone:NO
                    modes:@[ name ]];
  }
}

- (void)rearm {
  @synchronized(RUN_LOOP_LOCK) {
    CFAbsoluteTime next = must_wake ? -INFINITY : INFINITY;
    for (BatonRunLoopItem* item in items) {
      if (!item->is_running) next = fmin(next, item->due);
    }
    // Zero would disarm it.
    const double delay = fmin(fmax(next - CFAbsoluteTimeGetCurrent(), 1e-6), 1e8);
    const struct itimerspec setting = {.it_value = {(time_t)delay, (long)(fmod(delay, 1) * 1e9)}};
    timerfd_settime(alarm, 0, &setting, NULL);
  }
}

- (void)wake {
  @synchronized(RUN_LOOP_LOCK) {
    must_wake = true;
    [self rearm];
  }
}

- (NSArray<BatonRunLoopItem*>*)items {
  @synchronized(RUN_LOOP_LOCK) {
    return items;
  }
}

// Observers alone do not keep a loop running.
- (void)updateWatch {
  bool is_needed = waiters > 0;
  for (BatonRunLoopItem* item in self.items) is_needed |= item->kind != BatonObserver;
  if (is_needed == is_watched) return;
  is_watched = is_needed;
  void* descriptor = (void*)(intptr_t)alarm;
  if (is_needed) {
    [NSRunLoop.currentRunLoop addEvent:descriptor type:ET_RDESC watcher:self forMode:name];
  } else {
    [NSRunLoop.currentRunLoop removeEvent:descriptor type:ET_RDESC forMode:name all:YES];
  }
}

- (void)notify:(CFRunLoopActivity)activity {
  for (BatonRunLoopItem* item in self.items) [item runForActivity:activity];
}

- (void)runWhatIsDue {
  for (BatonRunLoopItem* item in self.items) {
    if ([item runForActivity:0] && item->kind == BatonSource) has_handled_source = true;
  }
}

- (void)receivedEvent:(void*)data
                 type:(RunLoopEventType)type
                extra:(void*)extra
              forMode:(NSString*)mode {
  @synchronized(RUN_LOOP_LOCK) {
    must_wake = false;
    [self rearm];
  }
  rang = true;
  [self runWhatIsDue];
}

// Serves NSRunLoop until something happens. Its own inputs count as sources.
- (void)waitUntil:(NSDate*)limit {
  waiters++;
  [self updateWatch];
  rang = false;
  @try {
    [NSRunLoop.currentRunLoop acceptInputForMode:name beforeDate:limit];
    if (!rang && limit.timeIntervalSinceNow > 0) has_handled_source = true;
  } @finally {
    waiters--;
    [self updateWatch];
  }
}
@end

@implementation BatonRunLoop
- (CFTypeID)_cfTypeID {
  return CFRunLoopGetTypeID();
}

- (BatonRunLoopMode*)modeNamed:(NSString*)name {
  @synchronized(RUN_LOOP_LOCK) {
    if (modes[name]) return modes[name];
    BatonRunLoopMode* mode = [BatonRunLoopMode new];
    mode->alarm = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    if (mode->alarm < 0)
      [NSException raise:NSGenericException format:@"CFRunLoop: %s", strerror(errno)];
    mode->name = [name copy];
    mode->loop = self;
    mode->items = @[];
    return modes[name] = mode;
  }
}

- (NSArray<BatonRunLoopMode*>*)modesMeantBy:(NSString*)name {
  NSMutableArray* meant = [NSMutableArray arrayWithObject:[self modeNamed:name]];
  if (![name isEqual:NSRunLoopCommonModes]) return meant;
  @synchronized(RUN_LOOP_LOCK) {
    for (NSString* common in common_names) [meant addObject:[self modeNamed:common]];
  }
  return meant;
}

- (Run*)enter:(Run*)run {
  @synchronized(RUN_LOOP_LOCK) {
    Run* outer = innermost;
    innermost = run;
    return outer;
  }
}

// Gives 0 if the loop should go on.
- (SInt32)passOnce:(Run*)run until:(NSDate*)deadline returnsAfterSource:(bool)returns {
  BatonRunLoopMode* mode = run->mode;
  mode->has_handled_source = false;
  [mode notify:kCFRunLoopBeforeTimers];
  [mode notify:kCFRunLoopBeforeSources];
  [mode runWhatIsDue];
  NSDate* limit = [NSRunLoop.currentRunLoop limitDateForMode:mode->name];
  if (limit) {
    const bool waits = !mode->has_handled_source && deadline.timeIntervalSinceNow > 0;
    if (waits) [mode notify:kCFRunLoopBeforeWaiting];
    [self setWaiting:waits in:run];
    [mode waitUntil:waits ? [limit earlierDate:deadline] : NSDate.distantPast];
    [self setWaiting:false in:run];
    if (waits) [mode notify:kCFRunLoopAfterWaiting];
  }
  if (returns && mode->has_handled_source) return kCFRunLoopRunHandledSource;
  @synchronized(RUN_LOOP_LOCK) {
    if (run->is_stopped) return kCFRunLoopRunStopped;
  }
  if (deadline.timeIntervalSinceNow <= 0) return kCFRunLoopRunTimedOut;
  return limit ? 0 : kCFRunLoopRunFinished;
}

- (void)setWaiting:(bool)waits in:(Run*)run {
  @synchronized(RUN_LOOP_LOCK) {
    run->is_waiting = waits;
    // An inner run may have taken the alarm that CFRunLoopStop() set.
    if (waits && run->is_stopped) [run->mode wake];
  }
}
@end

static BatonRunLoop* loop_of(CFRunLoopRef loop) { return (__bridge id)loop; }

static CFRunLoopRef loop_for(NSThread* thread) {
  static char key;
  @synchronized(RUN_LOOP_LOCK) {
    BatonRunLoop* loop = objc_getAssociatedObject(thread, &key);
    if (!loop) {
      loop = [BatonRunLoop new];
      loop->thread = thread;
      loop->modes = [NSMutableDictionary new];
      loop->common_names = [NSMutableSet setWithObject:NSDefaultRunLoopMode];
      objc_setAssociatedObject(thread, &key, loop, OBJC_ASSOCIATION_RETAIN);
    }
    return (__bridge void*)loop;
  }
}

CFRunLoopRef CFRunLoopGetCurrent(void) { return loop_for(NSThread.currentThread); }

CFRunLoopRef CFRunLoopGetMain(void) { return loop_for(NSThread.mainThread); }

SInt32 CFRunLoopRunInMode(CFStringRef name, CFTimeInterval seconds, Boolean returns_after_source) {
  BatonRunLoop* loop = loop_of(CFRunLoopGetCurrent());
  NSDate* deadline = [NSDate dateWithTimeIntervalSinceNow:fmin(seconds, 1e10)];
  Run run = {.mode = [loop modeNamed:(__bridge id)name]};
  Run* outer = [loop enter:&run];
  @try {
    [run.mode updateWatch];
    [run.mode notify:kCFRunLoopEntry];
    SInt32 result = 0;
    while (!result) {
      @autoreleasepool {
        result = [loop passOnce:&run until:deadline returnsAfterSource:returns_after_source];
      }
    }
    [run.mode notify:kCFRunLoopExit];
    return result;
  } @finally {
    [loop enter:outer];
  }
}

void CFRunLoopRun(void) { CFRunLoopRunInMode(kCFRunLoopDefaultMode, INFINITY, false); }

void CFRunLoopWakeUp(CFRunLoopRef loop) {
  @synchronized(RUN_LOOP_LOCK) {
    Run* run = loop_of(loop)->innermost;
    if (run) [run->mode wake];
  }
}

void CFRunLoopStop(CFRunLoopRef loop) {
  @synchronized(RUN_LOOP_LOCK) {
    Run* run = loop_of(loop)->innermost;
    if (run) run->is_stopped = true;
    CFRunLoopWakeUp(loop);
  }
}

Boolean CFRunLoopIsWaiting(CFRunLoopRef loop) {
  @synchronized(RUN_LOOP_LOCK) {
    Run* run = loop_of(loop)->innermost;
    return run && run->is_waiting;
  }
}

CFStringRef CFRunLoopCopyCurrentMode(CFRunLoopRef loop) {
  @synchronized(RUN_LOOP_LOCK) {
    Run* run = loop_of(loop)->innermost;
    if (run) return CFBridgingRetain(run->mode->name);
  }
  return loop == CFRunLoopGetCurrent() ? CFBridgingRetain(NSRunLoop.currentRunLoop.currentMode)
                                       : NULL;
}

CFArrayRef CFRunLoopCopyAllModes(CFRunLoopRef loop) {
  @synchronized(RUN_LOOP_LOCK) {
    NSMutableArray* names = [loop_of(loop)->modes.allKeys mutableCopy];
    [names removeObject:NSRunLoopCommonModes];
    return CFBridgingRetain(names);
  }
}

void CFRunLoopAddCommonMode(CFRunLoopRef loop, CFStringRef name) {
  BatonRunLoopMode* mode = [loop_of(loop) modeNamed:(__bridge id)name];
  @synchronized(RUN_LOOP_LOCK) {
    [loop_of(loop)->common_names addObject:mode->name];
  }
  for (BatonRunLoopItem* item in [loop_of(loop) modeNamed:NSRunLoopCommonModes].items)
    [mode add:item];
}

CFAbsoluteTime CFRunLoopGetNextTimerFireDate(CFRunLoopRef loop, CFStringRef name) {
  CFAbsoluteTime next = INFINITY;
  @synchronized(RUN_LOOP_LOCK) {
    for (BatonRunLoopItem* item in [loop_of(loop) modeNamed:(__bridge id)name].items) {
      if (item->kind == BatonTimer) next = fmin(next, item->due);
    }
  }
  return isinf(next) ? 0 : next;
}

void CFRunLoopPerformBlock(CFRunLoopRef loop, CFTypeRef mode_or_modes, void (^block)(void)) {
  BatonRunLoopItem* item =
      new_run_loop_item(BatonBlock, 0, ^(BatonRunLoopItem* itself, CFRunLoopActivity none) {
        block();
      });
  item->due = -INFINITY;
  id names = (__bridge id)mode_or_modes;
  for (NSString* name in [names isKindOfClass:NSString.class] ? @[ names ] : names) {
    for (BatonRunLoopMode* mode in [loop_of(loop) modesMeantBy:name]) [mode add:item];
  }
}

#define MEMBERSHIP(Kind)                                                                       \
  void CFRunLoopAdd##Kind(CFRunLoopRef loop, CFRunLoop##Kind##Ref item, CFStringRef name) {    \
    for (BatonRunLoopMode * mode in [loop_of(loop) modesMeantBy:(__bridge id)name]) {          \
      [mode add:(__bridge id)item];                                                            \
    }                                                                                          \
  }                                                                                            \
  void CFRunLoopRemove##Kind(CFRunLoopRef loop, CFRunLoop##Kind##Ref item, CFStringRef name) { \
    __attribute__((objc_precise_lifetime)) id kept = (__bridge id)item;                        \
    for (BatonRunLoopMode * mode in [loop_of(loop) modesMeantBy:(__bridge id)name])            \
      [mode remove:kept];                                                                      \
  }                                                                                            \
  Boolean CFRunLoopContains##Kind(CFRunLoopRef loop, CFRunLoop##Kind##Ref item,                \
                                  CFStringRef name) {                                          \
    return (Boolean)                                                                           \
        [[loop_of(loop) modeNamed:(__bridge id)name].items containsObject:(__bridge id)item];  \
  }

MEMBERSHIP(Source)
MEMBERSHIP(Observer)
MEMBERSHIP(Timer)
