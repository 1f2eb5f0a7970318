// _objc_msgForward as a method's code and as a function, and objc_setForwardHandler().
#include <objc/hooks.h>
#include <stdio.h>

#include "tracked.h"

typedef struct {
  long numbers[8];
} Wide;

@interface Shape : Tracked
@end
@implementation Shape
- (double)scale:(double)size by:(int)factor {
  return -1;
}
- (Wide)wide:(int)first {
  return (Wide){{-1}};
}
- (int)calling {
  return ((int (*)(id, SEL))_objc_msgForward)(self, _cmd) + 1;
}
- (int)own {
  return 5;
}
@end

@interface Circle : Shape
@end
@implementation Circle
- (double)scale:(double)size by:(int)factor {
  return [super scale:size by:factor] + 1;
}
@end

@interface Stranger : Tracked
@end
@implementation Stranger
- (double)scale:(double)size by:(int)factor {
  return size + factor + value;
}
@end

static id seen_receiver;
static id proxy;

static double scale(id self, SEL selector, double size, int factor) { return size * factor; }
static Wide widen(id self, SEL selector, int first) {
  return (Wide){{first, [7] = self == seen_receiver}};
}
static int seven(id self, SEL selector) { return 7; }

static IMP find_forwarder(id receiver, SEL selector) {
  seen_receiver = receiver;
  if (sel_isEqual(selector, @selector(wide:))) return (IMP)widen;
  return sel_isEqual(selector, @selector(scale:by:)) ? (IMP)scale : (IMP)seven;
}
static id find_proxy(id receiver, SEL selector) { return proxy; }

static void set_code(SEL selector, IMP code) {
  Method method = class_getInstanceMethod([Shape class], selector);
  method_setImplementation(method, code);
  CHECK(method_getImplementation(method) == code);
  CHECK(class_getMethodImplementation([Shape class], selector) == code);
}

TEST(it_is_the_code_of_a_missing_method) {
  CHECK(class_getMethodImplementation([Tracked class], @selector(own)) == _objc_msgForward);
  CHECK(class_getMethodImplementation_stret([Tracked class], @selector(wide:)) ==
        (IMP)_objc_msgForward_stret);
#ifdef __GNUSTEP_MSGSEND__
  // That may be kept, and used for another class.
  CHECK_EQ(((int (*)(id, SEL))_objc_msgForward)([Shape new], @selector(own)), 5);
#endif
}

TEST(a_method_that_holds_it_goes_to_the_hook) {
  __objc_msg_forward2 = find_forwarder;
  set_code(@selector(scale:by:), _objc_msgForward);
  Shape* shape = [Shape new];
  for (int cached = 0; cached < 2; cached++) {
    CHECK([shape scale:1.5 by:4] == 6 && seen_receiver == shape);
    Circle* circle = [Circle new];
    CHECK([circle scale:1.5 by:4] == 7 && seen_receiver == circle);
  }
}

TEST(either_forwarder_serves_either_kind_of_result) {
  Shape* shape = [Shape new];
  const IMP forwarders[] = {_objc_msgForward, (IMP)_objc_msgForward_stret};
  for (int i = 0; i < 2; i++) {
    set_code(@selector(wide:), forwarders[i]);
    set_code(@selector(scale:by:), forwarders[i]);
    const Wide wide = [shape wide:3];
    CHECK(wide.numbers[0] == 3 && wide.numbers[7] == 1);
    CHECK([shape scale:2 by:4] == 8);
  }
}

// With 32 bits and fixed addresses, the receiver's class then looks like a selector's key.
TEST(many_names_do_not_confuse_it) {
  for (int i = 0; i < 60000; i++) {
    char name[16];
    snprintf(name, sizeof name, "name%d", i);
    sel_registerName(name);
  }
  CHECK([[Shape new] wide:3].numbers[0] == 3);
}

#ifdef __GNUSTEP_MSGSEND__
TEST(a_method_may_call_it) {
  objc_proxy_lookup = find_proxy;
  Shape* shape = [Shape new];
  CHECK_EQ([shape calling], 8);
  proxy = shape;
  CHECK(class_getMethodImplementation([Tracked class], @selector(calling)) == _objc_msgForward);
  CHECK_EQ([shape calling], 8);
  CHECK_EQ(((int (*)(id, SEL))_objc_msgForward)(nil, @selector(calling)), 0);
}
#else
SKIPPED_TEST(a_method_may_call_it, "without messengers, only a lookup forwards")
#endif

TEST(a_proxy_comes_first) {
  objc_proxy_lookup = find_proxy;
  Stranger* stranger = [Stranger new];
  stranger->value = 10;
  proxy = stranger;
  CHECK([[Shape new] scale:1 by:2] == 13);
  // Even when a lookup has given it for this name, a method that holds it is not called again.
  Shape* shape = proxy = [Shape new];
  CHECK(shape && [shape wide:4].numbers[0] == 4);
}

TEST(a_handler_takes_the_place_of_the_hooks) {
  Shape* shape = [Shape new];
  proxy = [Stranger new];
  seen_receiver = nil;
  objc_setForwardHandler((void*)scale, (void*)widen);
  Shape* lacking = (Shape*)[Tracked new];
  CHECK([shape scale:3 by:4] == 12 && [lacking scale:3 by:5] == 15);
#ifdef __aarch64__
  // A hidden pointer has its own register, so the first handler gets every message.
  objc_setForwardHandler((void*)widen, (void*)widen);
#endif
  CHECK([shape wide:6].numbers[0] == 6 && [lacking wide:7].numbers[0] == 7);
  CHECK(!seen_receiver);
  objc_setForwardHandler(NULL, NULL);
  CHECK([shape scale:3 by:4] == 7);
}

#ifdef __GNUSTEP_MSGSEND__
// AArch64 and ARM return this in registers, though it is as large as others that they do not.
typedef struct {
  double x, y, width, height;
} Bounds;

@interface Shape (Lacking)
- (Bounds)bounds:(double)height;
@end

static Bounds bounds(id self, SEL selector, double height) { return (Bounds){.height = height}; }

TEST(the_handler_suits_the_result) {
#if defined(__aarch64__) || defined(__ARM_PCS_VFP)
  objc_setForwardHandler((void*)bounds, (void*)widen);
#else
  objc_setForwardHandler((void*)scale, (void*)bounds);
#endif
  CHECK([[Shape new] bounds:3].height == 3);
  objc_setForwardHandler(NULL, NULL);
}
#else
SKIPPED_TEST(the_handler_suits_the_result, "this port does not know how a structure comes back")
#endif

FATAL_TEST(nobody_takes_a_call, "Shape calling.: unrecognized selector") { [[Shape new] calling]; }

FATAL_TEST(nobody_takes_a_method, "Shape own.: unrecognized selector") {
  CHECK(class_getMethodImplementation([Tracked class], @selector(own)));
  set_code(@selector(own), _objc_msgForward);
  [[Shape new] own];
}

#ifdef __GNUSTEP_MSGSEND__
static _Complex long double make_complex(id self, SEL selector, int real) {
  return __builtin_complex((long double)real, 2.0L);
}

TEST(a_complex_result) {
  SEL selector = sel_registerName("complex:");
  class_addMethod([Shape class], selector, (IMP)make_complex, NULL);
  _Complex long double (*send)(id, SEL, int) =
      (_Complex long double (*)(id, SEL, int))objc_msgSend_fp2ret;
  // More often than the x87 stack is deep.
  for (int i = 0; i < 10; i++) {
    const _Complex long double result = send([Shape new], selector, i);
    CHECK(__real__ result == i && __imag__ result == 2);
    // There the result is in the caller's memory.
#if !defined(_WIN32) && !defined(__i386__) && !defined(__riscv)
    CHECK(send(nil, selector, i) == 0);
#endif
  }
}
#else
SKIPPED_TEST(a_complex_result, "this port has no messengers")
#endif
