// Forwarding, NSProxy, NSInvocation and undo.
#include <objc/runtime.h>

#include "support/witness.h"

typedef struct {
  long a, b, c, d;
} Wide;

@protocol Service
- (NSString*)greet:(NSString*)name;
- (double)scale:(double)value by:(int)factor;
- (Wide)reverse:(Wide)wide;
- (Witness*)newWitness;
- (Witness*)witness;
- (void)keep:(void (^)(void))block;
- (void)refuse;
@end

@interface Server : NSObject <Service>
@property (copy) void (^kept)(void);
@end

@implementation Server
- (NSString*)greet:(NSString*)name {
  return [@"Good morning, " stringByAppendingString:name];
}
- (double)scale:(double)value by:(int)factor {
  return value * factor;
}
- (Wide)reverse:(Wide)wide {
  return (Wide){wide.d, wide.c, wide.b, wide.a};
}
- (Witness*)newWitness {
  return [Witness new];
}
- (Witness*)witness {
  return [Witness new];
}
- (void)keep:(void (^)(void))block {
  self.kept = block;
}
- (void)refuse {
  [NSException raise:@"Refused" format:@"as asked"];
}
@end

@interface Relay : NSProxy
@property id target;
@end

@implementation Relay
- (NSMethodSignature*)methodSignatureForSelector:(SEL)selector {
  return [self.target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation*)invocation {
  [invocation invokeWithTarget:self.target];
}
@end

@interface Redirect : NSObject
@property id target;
@end

@implementation Redirect
- (id)forwardingTargetForSelector:(SEL)selector {
  return self.target;
}
@end

@interface Lazy : NSObject
@end

@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  if (!sel_isEqual(selector, @selector(greet:))) return NO;
  IMP greet = imp_implementationWithBlock(^(id, NSString* name) {
    return name.uppercaseString;
  });
  return class_addMethod(self, selector, greet, "@@:@");
}
@end

static id relay_to(id target) {
  Relay* relay = [Relay alloc];
  relay.target = target;
  return relay;
}

static void check_service(id<Service> service) {
  CHECK_STR([service greet:@"Ada"].UTF8String, "Good morning, Ada");
  CHECK([service scale:1.5 by:3] == 4.5);
  const Wide reversed = [service reverse:(Wide){1, 2, 3, 4}];
  CHECK_EQ(reversed.a, 4);
  CHECK_EQ(reversed.d, 1);
  CHECK_RAISES(@"Refused", [service refuse]);
  in_dead_frame(^{
    [[service witness] note:@"pooled"];
  });
  CHECK(!witness_lives());
  in_dead_frame(^{
    [[service newWitness] note:@"owned"];
  });
  CHECK(!witness_lives());
  CHECK_STR(take_notes(), "pooled owned");
}

TEST(proxy_forwards_invocations) { check_service(relay_to([Server new])); }

TEST(proxy_of_a_proxy) { check_service(relay_to(relay_to([Server new]))); }

TEST(forwarding_target) {
  Redirect* redirect = [Redirect new];
  redirect.target = [Server new];
  check_service((id)redirect);
}

TEST(resolved_method) { CHECK_STR([(id<Service>)[Lazy new] greet:@"Ada"].UTF8String, "ADA"); }

TEST(unknown_selector_raises) {
  CHECK_RAISES(NSInvalidArgumentException, [(id<Service>)[NSObject new] refuse]);
}

TEST(block_through_a_proxy) {
  Server* server = [Server new];
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [relay_to(server) keep:^{
      [witness note:@"relayed"];
    }];
  });
  server.kept();
  CHECK_STR(take_notes(), "relayed");
}

TEST(weak_reference_to_a_proxy) {
  __block __weak id weak_relay;
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) id relay = relay_to([Witness new]);
    weak_relay = relay;
    [weak_relay note:@"reached"];
  });
  CHECK_STR(take_notes(), "reached");
  CHECK(!witness_lives());
  CHECK(!weak_relay);
}

static NSInvocation* invocation_of(id target, SEL selector, __unsafe_unretained id argument) {
  NSInvocation* invocation =
      [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
  invocation.target = target;
  invocation.selector = selector;
  [invocation setArgument:&argument atIndex:2];
  [invocation retainArguments];
  return invocation;
}

TEST(invocation_retains_its_arguments) {
  __block NSInvocation* invocation;
  in_dead_frame(^{
    invocation = invocation_of([Witness new], @selector(note:), [@"a long word" uppercaseString]);
  });
  in_dead_frame(^{
    [invocation invoke];
    invocation = nil;
  });
  CHECK_STR(take_notes(), "A LONG WORD");
  CHECK(!witness_lives());
}

TEST(invocation_gives_an_object) {
  NSInvocation* invocation = invocation_of([Server new], @selector(greet:), @"Bo");
  [invocation invoke];
  __unsafe_unretained NSString* greeting;
  [invocation getReturnValue:&greeting];
  CHECK_STR(greeting.UTF8String, "Good morning, Bo");
}

TEST(undo_replays_a_message) {
  NSUndoManager* undo = [NSUndoManager new];
  NSMutableString* text = [NSMutableString stringWithString:@"undone: "];
  undo.groupsByEvent = NO;
  in_dead_frame(^{
    [undo beginUndoGrouping];
    [[undo prepareWithInvocationTarget:text] appendString:[@"the last change" uppercaseString]];
    [undo endUndoGrouping];
  });
  [undo undo];
  CHECK_STR(text.UTF8String, "undone: THE LAST CHANGE");
}
