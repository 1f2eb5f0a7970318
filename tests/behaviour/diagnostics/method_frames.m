// Backtraces and call sites name Objective-C methods, with or without a symbol table.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#include "check.h"

@interface Under_Scored : BatonObject
@end

@interface Under_Scored (Missing)
- (void)vanish:(int)times;
+ (void)vanish;
@end

static id return_object(id object) {
#ifndef __powerpc__  // It cannot jump into another image.
  __attribute__((musttail))
#endif
  return objc_retainAutoreleaseReturnValue(object);
}

static id (*volatile get)(id) = return_object;

@implementation Under_Scored
- (void)drop_it:(id)object now:(BOOL)now {
  [object release];
}
+ (void)poke:(id)object {
  [object hash];
}
- (void)sendUnknown {
  [self vanish:1];
}
+ (void)sendUnknown {
  [self vanish];
}
- (void)raise {
  @throw self;
}
- (void)ignoreResult {
  // Not the last thing that it does, or on i386 the result would count as its own.
  get(self);
  [self hash];
}
@end

FATAL_TEST(zombie,
           "#[0-9]+ [+].Under_Scored poke:.[+]0x.*final release.* -.Under_Scored drop_it:now:.") {
  id object = [BatonObject new];
  [[Under_Scored new] drop_it:object now:YES];
  [Under_Scored poke:object];
}

FATAL_TEST(unknown_to_instance,
           "-.Under_Scored vanish:.: unrecognized selector sent to instance.*-.Under_Scored send") {
  [[Under_Scored new] sendUnknown];
}

FATAL_TEST(unknown_to_class,
           "[+].Under_Scored vanish.: unrecognized selector sent to class.*[+].Under_Scored send") {
  [Under_Scored sendUnknown];
}

FATAL_TEST(uncaught, "uncaught exception [^ ]+ of class Under_Scored.* -.Under_Scored raise.") {
  [[Under_Scored new] raise];
}

OUTPUT_TEST(missed_handoff, "most often:[^#]* 1 -.Under_Scored ignoreResult.[+]0x") {
#ifdef __powerpc__
  test_skip("POWER cannot jump into another image, so the runtime sees only the callee");
#endif
  @autoreleasepool {
    [[[Under_Scored new] autorelease] ignoreResult];
  }
}
