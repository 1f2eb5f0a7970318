// Core Foundation's run loop and NSRunLoop are one.
#include "support/witness.h"

static CFRunLoopTimerRef add_timer(CFTimeInterval delay, CFTimeInterval interval,
                                   void (^body)(CFRunLoopTimerRef)) {
  CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(
      NULL, CFAbsoluteTimeGetCurrent() + delay, interval, 0, 0, body);
  CFRunLoopAddTimer(CFRunLoopGetCurrent(), timer, kCFRunLoopCommonModes);
  CFRelease(timer);
  return timer;
}

static void on_a_thread(void (^body)(void)) {
  dispatch_semaphore_t done = dispatch_semaphore_create(0);
  [NSThread detachNewThreadWithBlock:^{
    @autoreleasepool {
      body();
    }
    dispatch_semaphore_signal(done);
  }];
  dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
}

TEST(it_serves_foundations_timers_and_the_main_queue) {
  Witness* witness = [Witness new];
  [NSTimer scheduledTimerWithTimeInterval:0.01
                                  repeats:NO
                                    block:^(NSTimer*) {
                                      [witness note:@"timer"];
                                      dispatch_async(dispatch_get_main_queue(), ^{
                                        [witness note:@"queue"];
                                        CFRunLoopStop(CFRunLoopGetMain());
                                      });
                                    }];
  CHECK_EQ(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 200, false), kCFRunLoopRunStopped);
  CHECK_STR(take_notes(), "timer queue");
  CHECK_EQ(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.01, false), kCFRunLoopRunTimedOut);
}

TEST(foundation_serves_its_timers_and_blocks) {
  in_dead_frame(^{
    Witness* witness = [Witness new];
    __block int times = 0;
    add_timer(0, 0.002, ^(CFRunLoopTimerRef timer) {
      [witness note:@(++times)];
      if (times < 3) return;
      CFRunLoopTimerInvalidate(timer);
      on_a_thread(^{
        CFRunLoopPerformBlock(CFRunLoopGetMain(), kCFRunLoopDefaultMode, ^{
          [witness note:@(NSThread.isMainThread)];
        });
      });
    });
  });
  run_loop_until(^bool {
    return !witness_lives();
  });
  CHECK_STR(take_notes(), "1 2 3 1");
}

TEST(a_loop_without_work_finishes) {
  on_a_thread(^{
    Witness* witness = [Witness new];
    CHECK(CFRunLoopGetCurrent() != CFRunLoopGetMain());
    CHECK_EQ(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 200, false), kCFRunLoopRunFinished);
    add_timer(0.005, 0, ^(CFRunLoopTimerRef) {
      [witness note:@"cf"];
      [witness performSelector:@selector(note:) withObject:@"ns" afterDelay:0.005];
    });
    CHECK_EQ(CFRunLoopRunInMode(CFSTR("other"), 200, false), kCFRunLoopRunFinished);
    CFRunLoopRun();
    CHECK_STR(take_notes(), "cf ns");
  });
}

static void perform(void* info) { [(__bridge Witness*)info note:@"performed"]; }

static void cancel(void* info, CFRunLoopRef, CFStringRef) {
  [(__bridge Witness*)info note:@"cancelled"];
}

TEST(another_thread_signals_a_source) {
  on_a_thread(^{
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    __block CFRunLoopSourceRef source;
    in_dead_frame(^{
      Witness* witness = [Witness new];
      CFRunLoopSourceContext context = {.info = (__bridge void*)witness,
                                        .retain = CFRetain,
                                        .release = CFRelease,
                                        .cancel = cancel,
                                        .perform = perform};
      source = CFRunLoopSourceCreate(NULL, 0, &context);
      CFRunLoopAddSource(loop, source, kCFRunLoopDefaultMode);
      CHECK(CFRunLoopContainsSource(loop, source, kCFRunLoopDefaultMode));
      CHECK_EQ(CFGetTypeID(source), CFRunLoopSourceGetTypeID());
      dispatch_group_t group = dispatch_group_create();
      dispatch_group_async(group, dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0), ^{
        while (!CFRunLoopIsWaiting(loop)) test_sleep_ms(1);
        CFRunLoopSourceSignal(source);
        CFRunLoopWakeUp(loop);
      });
      CHECK_EQ(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 200, true), kCFRunLoopRunHandledSource);
      dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
      CFRunLoopSourceInvalidate(source);
      CFRelease(source);
    });
    CHECK_EQ(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 200, true), kCFRunLoopRunFinished);
    CHECK_STR(take_notes(), "performed cancelled");
  });
  await_witness_death();
}

TEST(an_observer_polls) {
  Witness* witness = [Witness new];
  __block int polls = 0;
  CFRunLoopRef loop = CFRunLoopGetCurrent();
  const CFOptionFlags activities = kCFRunLoopEntry | kCFRunLoopBeforeWaiting | kCFRunLoopExit;
  CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(
      NULL, activities, true, 0, ^(CFRunLoopObserverRef, CFRunLoopActivity activity) {
        [witness note:@(activity)];
        if (activity == kCFRunLoopBeforeWaiting)
          (++polls == 3 ? CFRunLoopStop : CFRunLoopWakeUp)(loop);
      });
  CFRunLoopAddObserver(loop, observer, kCFRunLoopDefaultMode);
  CFRunLoopRun();
  CFRunLoopRemoveObserver(loop, observer, kCFRunLoopDefaultMode);
  CFRelease(observer);
  CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false);
  CHECK_STR(take_notes(), "1 32 32 32 128");
}
