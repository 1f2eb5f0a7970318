// The sources, observers and timers of Core Foundation's run loops.
#include <CoreFoundation/CFRuntime.h>

#include "cf_run_loop.h"

static CFTypeID loop_type, item_types[BatonBlock];

// gnustep-corebase calls this as it starts.
__attribute__((visibility("hidden"))) void CFRunLoopInitialize(void) {
  static const CFRuntimeClass classes[] = {{.className = "CFRunLoopSource"},
                                           {.className = "CFRunLoopObserver"},
                                           {.className = "CFRunLoopTimer"},
                                           {.className = "CFRunLoop"}};
  for (int kind = 0; kind < BatonBlock; kind++)
    item_types[kind] = _CFRuntimeRegisterClass(&classes[kind]);
  loop_type = _CFRuntimeRegisterClass(&classes[BatonBlock]);
}

CFTypeID CFRunLoopGetTypeID(void) { return loop_type; }

@implementation BatonRunLoopItem
- (void)dealloc {
  if (context.release) context.release(context.info);
}

- (CFTypeID)_cfTypeID {
  return item_types[kind];
}

- (void)setDue:(CFAbsoluteTime)time {
  @synchronized(RUN_LOOP_LOCK) {
    due = time;
    for (BatonRunLoopMode* mode in modes) [mode rearm];
  }
}

- (void)invalidate {
  __attribute__((objc_precise_lifetime)) id kept_past_the_lock;
  NSArray<BatonRunLoopMode*>* former;
  @synchronized(RUN_LOOP_LOCK) {
    is_invalid = true;
    former = modes.allObjects;
    kept_past_the_lock = body;
    body = nil;
  }
  for (BatonRunLoopMode* mode in former) [mode remove:self];
  (void)kept_past_the_lock;
}

// A timer that has missed some of its times skips them.
- (CFAbsoluteTime)dueAfter:(CFAbsoluteTime)now {
  if (kind != BatonTimer || !repeats) return INFINITY;
  return now + interval - fmod(now - due, interval);
}

- (bool)runForActivity:(CFRunLoopActivity)activity {
  void (^work)(BatonRunLoopItem*, CFRunLoopActivity);
  @synchronized(RUN_LOOP_LOCK) {
    const CFAbsoluteTime now = CFAbsoluteTimeGetCurrent();
    const bool is_wanted = activity ? activities & (CFOptionFlags)activity : due <= now;
    if (is_invalid || is_running || !is_wanted) return false;
    work = body;
    is_running = true;
    if (!activity) [self setDue:[self dueAfter:now]];
  }
  @try {
    work(self, activity);
  } @finally {
    @synchronized(RUN_LOOP_LOCK) {
      is_running = false;
      [self setDue:due];
    }
    if (!repeats) [self invalidate];
  }
  return true;
}
@end

BatonRunLoopItem* new_run_loop_item(BatonItemKind kind, CFIndex order,
                                    void (^body)(BatonRunLoopItem*, CFRunLoopActivity)) {
  BatonRunLoopItem* item = [BatonRunLoopItem new];
  item->kind = kind;
  item->order = order;
  item->body = body;
  item->due = INFINITY;
  item->modes = [NSHashTable
      hashTableWithOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsOpaquePersonality];
  return item;
}

static BatonRunLoopItem* item_of(const void* reference) { return (__bridge id)reference; }

static void take_context(const void* reference, const void* context, size_t size) {
  if (!context) return;
  CFRunLoopSourceContext* own = &item_of(reference)->context;
  memcpy(own, context, size);
  if (own->retain) own->info = (void*)own->retain(own->info);
}

#define COMMON_FUNCTIONS(Kind)                                                                     \
  CFTypeID CFRunLoop##Kind##GetTypeID(void) { return item_types[Baton##Kind]; }                    \
  CFIndex CFRunLoop##Kind##GetOrder(CFRunLoop##Kind##Ref item) { return item_of(item)->order; }    \
  void CFRunLoop##Kind##Invalidate(CFRunLoop##Kind##Ref item) { [item_of(item) invalidate]; }      \
  void CFRunLoop##Kind##GetContext(CFRunLoop##Kind##Ref item, CFRunLoop##Kind##Context* context) { \
    memcpy(context, &item_of(item)->context, sizeof *context);                                     \
  }                                                                                                \
  Boolean CFRunLoop##Kind##IsValid(CFRunLoop##Kind##Ref item) {                                    \
    @synchronized(RUN_LOOP_LOCK) {                                                                 \
      return !item_of(item)->is_invalid;                                                           \
    }                                                                                              \
  }

// Sources

COMMON_FUNCTIONS(Source)

CFRunLoopSourceRef CFRunLoopSourceCreate(CFAllocatorRef allocator, CFIndex order,
                                         CFRunLoopSourceContext* context) {
  if (context->version != 0) {
    [NSException raise:NSInvalidArgumentException
                format:@"CFRunLoopSourceCreate: Linux has no Mach ports"];
  }
  BatonRunLoopItem* source =
      new_run_loop_item(BatonSource, order, ^(BatonRunLoopItem* item, CFRunLoopActivity none) {
        if (item->context.perform) item->context.perform(item->context.info);
      });
  source->repeats = true;
  take_context((__bridge void*)source, context, sizeof *context);
  return (__bridge_retained void*)source;
}

void CFRunLoopSourceSignal(CFRunLoopSourceRef source) { [item_of(source) setDue:-INFINITY]; }

// Observers

COMMON_FUNCTIONS(Observer)

CFRunLoopObserverRef CFRunLoopObserverCreateWithHandler(
    CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats, CFIndex order,
    void (^handler)(CFRunLoopObserverRef, CFRunLoopActivity)) {
  BatonRunLoopItem* observer = new_run_loop_item(
      BatonObserver, order, ^(BatonRunLoopItem* item, CFRunLoopActivity activity) {
        handler((__bridge void*)item, activity);
      });
  observer->activities = activities;
  observer->repeats = repeats;
  return (__bridge_retained void*)observer;
}

CFRunLoopObserverRef CFRunLoopObserverCreate(CFAllocatorRef allocator, CFOptionFlags activities,
                                             Boolean repeats, CFIndex order,
                                             CFRunLoopObserverCallBack callback,
                                             CFRunLoopObserverContext* context) {
  CFRunLoopObserverRef observer =
      CFRunLoopObserverCreateWithHandler(allocator, activities, repeats, order,
                                         ^(CFRunLoopObserverRef item, CFRunLoopActivity activity) {
                                           callback(item, activity, item_of(item)->context.info);
                                         });
  take_context(observer, context, sizeof *context);
  return observer;
}

Boolean CFRunLoopObserverDoesRepeat(CFRunLoopObserverRef observer) {
  return item_of(observer)->repeats;
}

CFOptionFlags CFRunLoopObserverGetActivities(CFRunLoopObserverRef observer) {
  return item_of(observer)->activities;
}

// Timers

COMMON_FUNCTIONS(Timer)

CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(CFAllocatorRef allocator, CFAbsoluteTime date,
                                                  CFTimeInterval interval, CFOptionFlags flags,
                                                  CFIndex order,
                                                  void (^handler)(CFRunLoopTimerRef)) {
  BatonRunLoopItem* timer =
      new_run_loop_item(BatonTimer, order, ^(BatonRunLoopItem* item, CFRunLoopActivity none) {
        handler((__bridge void*)item);
      });
  timer->due = date;
  timer->interval = fmax(interval, 0);
  timer->repeats = interval > 0;
  return (__bridge_retained void*)timer;
}

CFRunLoopTimerRef CFRunLoopTimerCreate(CFAllocatorRef allocator, CFAbsoluteTime date,
                                       CFTimeInterval interval, CFOptionFlags flags, CFIndex order,
                                       CFRunLoopTimerCallBack callback,
                                       CFRunLoopTimerContext* context) {
  CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(
      allocator, date, interval, flags, order, ^(CFRunLoopTimerRef item) {
        if (callback) callback(item, item_of(item)->context.info);
      });
  take_context(timer, context, sizeof *context);
  return timer;
}

Boolean CFRunLoopTimerDoesRepeat(CFRunLoopTimerRef timer) { return item_of(timer)->repeats; }

CFTimeInterval CFRunLoopTimerGetInterval(CFRunLoopTimerRef timer) {
  return item_of(timer)->interval;
}

CFAbsoluteTime CFRunLoopTimerGetNextFireDate(CFRunLoopTimerRef timer) {
  @synchronized(RUN_LOOP_LOCK) {
    return item_of(timer)->due;
  }
}

void CFRunLoopTimerSetNextFireDate(CFRunLoopTimerRef timer, CFAbsoluteTime date) {
  [item_of(timer) setDue:date];
}
