// Each messenger with each kind of result: uncached, cached and to nil.
#include <objc/BatonObject.h>
#include <objc/message.h>

#include "answers.h"
#include "check.h"

typedef struct {
  long long words[6];
} Large;
typedef struct {
  intptr_t first, second;
} Pair;
typedef struct {
  double first, second;
} Doubles;
typedef struct {
  float parts[4];
} Floats;
typedef struct {
  char first, second, third;
} Bytes;
typedef float Vector __attribute__((vector_size(16)));

#define AS(Result, function, ...) ((Result(*)(__VA_ARGS__))(void*)(function))

@interface Base : BatonObject
@end
@implementation Base
- (long long)wide {
  return 0x123456789abcdef;
}
- (float)single {
  return 1.5f;
}
- (double)real {
  return 2.5;
}
- (long double)extended {
  return 3.5L;
}
- (_Complex double)complex {
  return __builtin_complex(4.0, 5.0);
}
- (Pair)pair {
  return (Pair){6, 7};
}
- (Doubles)doubles {
  return (Doubles){8, 9};
}
- (Floats)floats {
  return (Floats){{10, 11, 12, 13}};
}
- (Bytes)bytes {
  return (Bytes){14, 15, 16};
}
- (Vector)vector {
  return (Vector){17, 18, 19, 20};
}
- (Large)large:(int)last {
  return (Large){{(intptr_t)self, sel_isEqual(_cmd, @selector(large:)), 0, 0, 0, last}};
}
- (intptr_t)addressPlus:(int)amount {
  return sel_isEqual(_cmd, @selector(addressPlus:)) ? (intptr_t)self + amount : 0;
}
@end

@interface Derived : Base
@end
@implementation Derived
- (Large)large:(int)last {
  return (Large){{0}};
}
- (intptr_t)addressPlus:(int)amount {
  return -1;
}
@end

static Base* volatile nobody = nil;

static void check_large(Large large, id receiver, int last) {
  CHECK(large.words[0] == (intptr_t)receiver && large.words[1] == 1 && large.words[5] == last);
}

// `scale` is 1 for a real receiver and 0 for nil.
static void check_results(Base* receiver, int scale) {
  CHECK([receiver wide] == 0x123456789abcdef * scale);
  CHECK([receiver single] == 1.5 * scale);
  CHECK([receiver real] == 2.5 * scale);
  CHECK([receiver extended] == 3.5L * scale);
  CHECK(__imag__[receiver complex] == 5 * scale);
  CHECK([receiver pair].second == 7LL * scale);
  CHECK([receiver doubles].second == 9 * scale);
  CHECK((int)[receiver floats].parts[3] == 13 * scale);
  CHECK([receiver bytes].third == 16 * scale);
  CHECK((int)[receiver vector][3] == 20 * scale);
  CHECK([receiver large:21].words[5] == 21LL * scale);
}

// More rounds than the x87 stack has registers, so that one left behind would show.
enum { ROUNDS = 10 };

TEST(every_result_type) {
  Base* base = [Base new];
  for (int round = 0; round < ROUNDS; round++) check_results(base, 1);
  check_large([base large:3], base, 3);
  [base release];
}

TEST(every_result_type_from_nil) {
  for (int round = 0; round < ROUNDS; round++) check_results(nobody, 0);
}

#ifdef __GNUSTEP_MSGSEND__
// clang tests for nil itself before most such sends; a direct call leaves it to the messenger. The
// arguments fill the registers that the results come back in.
TEST(messengers_zero_the_result_registers) {
  SEL any = @selector(wide);
  CHECK(AS(long long, objc_msgSend, id, SEL, long long)(nobody, any, -1) == 0);
  CHECK(AS(Vector, objc_msgSend, id, SEL, Vector)(nobody, any, (Vector){1, 2, 3, 4})[3] == 0);
  for (int round = 0; round < ROUNDS; round++) {
    CHECK(AS(long double, objc_msgSend_fpret, id, SEL, double)(nobody, any, 1) == 0);
#ifdef __i386__
    CHECK(AS(double, objc_msgSend_fpret, id, SEL, double)(nobody, any, 1) == 0);
#else
    CHECK(AS(double, objc_msgSend, id, SEL, double)(nobody, any, 1) == 0);
#endif
  }
  // Elsewhere these structures come back through memory.
#if defined(__LP64__)
  const Pair pair = AS(Pair, objc_msgSend, id, SEL, intptr_t)(nobody, any, -1);
  CHECK(pair.first == 0 && pair.second == 0);
#endif
#if defined(__LP64__) || defined(__ARM_PCS_VFP)
  const Doubles doubles = AS(Doubles, objc_msgSend, id, SEL, double, double)(nobody, any, 1, 2);
  CHECK(doubles.first == 0 && doubles.second == 0);
  const Floats floats =
      AS(Floats, objc_msgSend, id, SEL, Floats)(nobody, any, (Floats){{1, 2, 3, 4}});
  CHECK(floats.parts[0] == 0 && floats.parts[3] == 0);
#endif
}

__attribute__((noinline)) static void* stack_position(void) { return __builtin_frame_address(0); }

TEST(stret_to_nil_balances_the_stack) {
  struct objc_super super = {nobody, [Base class]};
  Method method = class_getInstanceMethod([Base class], @selector(large:));
  void* volatile positions[2];
  for (volatile int round = 0; round < 2; round = round + 1) {
    positions[round] = stack_position();
    AS(Large, objc_msgSend_stret, id, SEL, int)(nobody, @selector(large:), 1);
    AS(Large, objc_msgSendSuper_stret, struct objc_super*, SEL, int)(&super, @selector(large:), 1);
    AS(Large, method_invoke_stret, id, Method, int)(nobody, method, 1);
  }
  CHECK(positions[0] == positions[1]);
}
#else
SKIPPED_TEST(messengers_to_nil, "this port has no messengers")
#endif

// A class whose cache is still empty.
static Class fresh_subclass(const char* name) {
  Class cls = objc_allocateClassPair([Base class], name, 0);
  objc_registerClassPair(cls);
  return cls;
}

#ifdef __GNUSTEP_MSGSEND__
TEST(super_messengers) {
  Derived* derived = [Derived new];
  struct objc_super super = {derived, fresh_subclass("ForSuper")};
  intptr_t (*send)(struct objc_super*, SEL, int) = (void*)objc_msgSendSuper;
  Large (*send_stret)(struct objc_super*, SEL, int) = (void*)objc_msgSendSuper_stret;
  for (int round = 0; round < 2; round++) {
    CHECK_EQ(send(&super, @selector(addressPlus:), 5), (intptr_t)derived + 5);
    check_large(send_stret(&super, @selector(large:), 6), derived, 6);
  }
  CHECK(super.receiver == derived);
  super.receiver = nil;
  CHECK_EQ(send(&super, @selector(addressPlus:), 5), 0);
  [derived release];
}

TEST(method_invokers) {
  Derived* derived = [Derived new];
  Method plain = class_getInstanceMethod([Base class], @selector(addressPlus:));
  Method stret = class_getInstanceMethod([Base class], @selector(large:));
  intptr_t (*invoke)(id, Method, int) = (void*)method_invoke;
  CHECK_EQ(invoke(derived, plain, 5), (intptr_t)derived + 5);
  CHECK_EQ(invoke(nil, plain, 5), 0);
  CHECK_EQ(invoke(derived, NULL, 5), 0);
  check_large(AS(Large, method_invoke_stret, id, Method, int)(derived, stret, 6), derived, 6);
  [derived release];
}
#else
SKIPPED_TEST(super_messengers_and_invokers, "this port has no messengers")
#endif

TEST(small_objects) {
  const uintptr_t tag = OBJC_SMALL_OBJECT_MASK;
  CHECK(objc_registerSmallObjectClass_np(fresh_subclass("Tagged"), tag));
  Base* small = (Base*)(0x1000 | tag);
  for (int round = 0; round < 2; round++) {
    check_results(small, 1);
    check_large([small large:3], small, 3);
  }
}

TEST(colliding_selectors_find_their_own_methods) {
  enum { COUNT = 300 };
  SEL selectors[COUNT];
  IMP imps[COUNT];
  Class cls = fresh_subclass("Crowded");
  for (int i = 0; i < COUNT; i++) {
    const char name[] = {'m', (char)('a' + i / 26), (char)('a' + i % 26), 0};
    selectors[i] = sel_registerName(name);
    imps[i] = imp_implementationWithBlock(^(id self) {
      return i;
    });
    CHECK(class_addMethod(cls, selectors[i], imps[i], NULL));
  }
  id object = [cls new];
  uint64_t seed = 4;
  for (int send = 0; send < 4 * COUNT; send++) {
    const uint32_t i = test_random(&seed) % COUNT;
    CHECK_EQ(ask(object, selectors[i]), i);
  }
  [object release];
}
