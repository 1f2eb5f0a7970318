// The names of Apple's headers, in a program without a Foundation.
#import <Block.h>
#import <objc/NSObjCRuntime.h>
#import <objc/NSObject.h>
#import <objc/objc-api.h>

#include "check.h"

OBJC_EXPORT int super_class_in_c(id object);
OBJC_EXPORT int options_in_cxx(void);

typedef OBJC_ENUM(NSInteger, Season){spring, autumn = -1};

@protocol Countable <NSObject>
- (NSUInteger)count;
@end

@interface Basket : NSObject <Countable>
- (instancetype)init NS_DESIGNATED_INITIALIZER OBJC_AVAILABLE(10.0, 2.0, 9.0, 1.0, 2.0);
- (void)gone OBJC_UNAVAILABLE("it is gone");
- (void)manual OBJC_ARC_UNAVAILABLE OBJC_SWIFT_UNAVAILABLE("");
@end
@implementation Basket
- (instancetype)init {
  return [super init];
}
- (NSUInteger)count {
  return NSUIntegerMax;
}
- (id)second:(id)first of:(id)second {
  return second;
}
@end

@interface NSObject (Extended)
- (Season)season;
@end
@implementation NSObject (Extended)
- (Season)season {
  return autumn;
}
@end

TEST(nsobject_is_a_class_and_a_protocol) {
  id<Countable> basket = [Basket new];
  CHECK([basket isKindOfClass:[NSObject class]] &&
        [NSObject conformsToProtocol:@protocol(NSObject)]);
  CHECK(![basket isProxy]);
#ifndef _WIN32
  CHECK(objc_getClass("NSObject") == [NSObject class]);
#endif
  CHECK([(Basket*)basket season] == autumn && basket.count == UINTPTR_MAX);
  CHECK([basket performSelector:@selector(self)] == basket);
  CHECK([basket performSelector:@selector(second:of:) withObject:nil withObject:basket] == basket);
  CHECK([(Basket*)basket methodForSelector:@selector(count)] ==
        [Basket instanceMethodForSelector:@selector(count)]);
}

FATAL_TEST(a_selector_is_refused, "Basket count.: unrecognized selector") {
  [[Basket new] doesNotRecognizeSelector:@selector(count)];
}

TEST(the_codes_are_the_compilers) {
  CHECK(*@encode(long double) == _C_LNG_DBL && *@encode(_Atomic int) == _C_ATOMIC);
#ifdef __SIZEOF_INT128__
  CHECK(*@encode(__int128) == _C_INT128 && *@encode(unsigned __int128) == _C_UINT128);
#endif
  CHECK_EQ(OBJC_BOOL_IS_CHAR, sizeof(BOOL) == 1);
}

TEST(c_and_cxx_have_them_too) {
  CHECK_EQ(super_class_in_c([Basket new]), 5);
  CHECK_EQ(options_in_cxx(), 3);
}
