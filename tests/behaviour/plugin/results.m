// Results that travel in memory, in several registers or in floating-point ones.
#include "subjects.h"

typedef struct {
  long first, second, third, last;
} Large;

typedef struct {
  long whole;
  double last;
} Pair;

@interface Source : BatonObject
@end

@implementation Source
- (Large)large:(long)seed {
  note_site();
  return (Large){1, 2, 3, seed};
}
- (Pair)pair:(long)seed {
  note_site();
  return (Pair){seed, 0.5};
}
- (float)single:(float)seed {
  note_site();
  return seed + 0.25F;
}
- (long double)extended:(long double)seed {
  note_site();
  return seed + 0.125L;
}
@end

// Each adds up the result's parts.
HOT static double send_large(Source* source) {
  const Large large = [source large:4];
  return (double)(large.first + large.second + large.third + large.last);
}
HOT static double send_pair(Source* source) {
  const Pair pair = [source pair:4];
  return (double)pair.whole + pair.last;
}
HOT static double send_single(Source* source) { return [source single:4]; }
HOT static double send_extended(Source* source) { return (double)[source extended:4]; }

static Large other_large(id self, SEL selector, long seed) { return (Large){0, 0, 0, -seed}; }
static Pair other_pair(id self, SEL selector, long seed) { return (Pair){0, (double)-seed}; }
static float other_single(id self, SEL selector, float seed) { return -seed; }
static long double other_extended(id self, SEL selector, long double seed) { return -seed; }

// Gives whether an inlined copy ran.
static bool check_result(double (*send)(Source*), double expected, SEL selector, IMP other) {
  Source* source = [Source new];
  // With nothing cached, the first send reaches the original.
  CHECK(send(source) == expected);
  const void* original = last_site();
  // Enough to overflow the x87 stack, should anything be left on it.
  for (int i = 0; i < 10; i++) {
    CHECK(send(source) == expected);
    CHECK(send(nil) == 0);
  }
  method_setImplementation(class_getInstanceMethod([Source class], selector), other);
  CHECK(send(source) == -4);
  [source release];
  return last_site() != original;
}

TEST(in_memory) {
  CHECK_EQ(check_result(send_large, 10, @selector(large:), (IMP)other_large), expects_inlining());
}
TEST(in_two_registers) {
  CHECK_EQ(check_result(send_pair, 4.5, @selector(pair:), (IMP)other_pair), expects_inlining());
}
TEST(a_float) {
  CHECK_EQ(check_result(send_single, 4.25, @selector(single:), (IMP)other_single),
           expects_inlining());
}
// On x86-64 this goes by objc_msgSend_fpret, which the plugin leaves alone.
TEST(a_long_double) {
  check_result(send_extended, 4.125, @selector(extended:), (IMP)other_extended);
}
