// What libraries for Apple's platforms do with the runtime, here through Foundation.
#import <objc/NSObjCRuntime.h>
#import <objc/NSObject.h>
#import <objc/message.h>
#import <objc/runtime.h>

#include "support/witness.h"

typedef struct {
  long a, b, c, d;
} Wide;

@interface Hooked : NSObject
@property (nonatomic, strong) id target;
@end

@implementation Hooked
- (NSString*)greet:(NSString*)name {
  return name;
}
- (Wide)widen:(long)number {
  return (Wide){0};
}
- (id)unanswered {
  return self;
}
- (NSUInteger)length {
  return 0;
}
- (id)forwardingTargetForSelector:(SEL)selector {
  return _target;
}
- (void)forwardInvocation:(NSInvocation*)invocation {
  CHECK(invocation.target == self);
  if (sel_isEqual(invocation.selector, @selector(widen:))) {
    Wide wide = {0};
    [invocation getArgument:&wide.d atIndex:2];
    [invocation setReturnValue:&wide];
  } else if (sel_isEqual(invocation.selector, @selector(greet:))) {
    NSString* const answer = @"intercepted";
    [invocation setReturnValue:(void*)&answer];
  }
}
@end

static void forward(SEL selector, IMP forwarder) {
  method_setImplementation(class_getInstanceMethod([Hooked class], selector), forwarder);
}

TEST(a_method_is_sent_to_forward_invocation) {
  Hooked* hooked = [Hooked new];
  forward(@selector(greet:), _objc_msgForward);
  forward(@selector(widen:), (IMP)_objc_msgForward_stret);
  CHECK([[hooked greet:@"you"] isEqual:@"intercepted"]);
  CHECK([[hooked performSelector:@selector(greet:) withObject:@"you"] isEqual:@"intercepted"]);
  CHECK_EQ([hooked widen:9].d, 9);
}

TEST(a_forwarding_target_comes_first) {
  Hooked* hooked = [Hooked new];
  hooked.target = @"four";
  forward(@selector(length), _objc_msgForward);
  CHECK_EQ([hooked length], 4);
}

TEST(a_result_that_nobody_sets_is_nil) {
  Hooked* hooked = [Hooked new];
  forward(@selector(unanswered), _objc_msgForward);
  CHECK(![hooked unanswered]);
  CHECK(![(id)hooked firstObject]);
}

static bool is_willing;
static int seven(id self, SEL selector) { return 7; }

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return is_willing && !class_getInstanceMethod(self, selector) &&
         class_addMethod(self, selector, (IMP)seven, "i@:");
}
@end

TEST(foundation_asks_a_resolver_that_has_refused) {
  id lazy = [Lazy new];
  CHECK(![lazy respondsToSelector:@selector(intValue)]);
  CHECK(![lazy respondsToSelector:@selector(processIdentifier)]);
  is_willing = true;
  CHECK([lazy respondsToSelector:@selector(intValue)]);
  CHECK_EQ([lazy processIdentifier], 7);
  CHECK([Lazy instanceMethodForSelector:@selector(terminationStatus)] == (IMP)seven);
  is_willing = false;
  CHECK([Lazy instanceMethodForSelector:@selector(count)] == _objc_msgForward);
}

@interface Replacing : Hooked
@end
@implementation Replacing
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  class_replaceMethod(self, selector, (IMP)seven, NULL);
  return YES;
}
@end

TEST(a_method_that_forwards_is_not_resolved) {
  Replacing* replacing = [Replacing new];
  replacing.target = @"four";
  CHECK_EQ([replacing length], 4);
}

@interface NSObject (Tagged)
@property (nonatomic, strong) id batonTag;
@end
@implementation NSObject (Tagged)
- (id)batonTag {
  return objc_getAssociatedObject(self, _cmd);
}
- (void)setBatonTag:(id)tag {
  objc_setAssociatedObject(self, @selector(batonTag), tag, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}
@end

TEST(a_categorys_property) {
  NSObject* object = [NSObject new];
  object.batonTag = @"tag";
  CHECK([object.batonTag isEqual:@"tag"] && [[object valueForKey:@"batonTag"] isEqual:@"tag"]);
  CHECK_STR(class_getName([NSObject class]), "NSObject");
}
