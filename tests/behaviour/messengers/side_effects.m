// What +initialize and the hooks do to the processor's state outlasts the miss that ran them.
#include "tracked.h"

#if defined(__aarch64__)
enum { ROUND_UP_AND_FLUSH = 1 << 22 | 1 << 24 };
static uint64_t float_mode(void) { return __builtin_arm_rsr64("fpcr"); }
static void set_float_mode(uint64_t mode) { __builtin_arm_wsr64("fpcr", mode); }
#elif defined(__arm__)
enum { ROUND_UP_AND_FLUSH = 1 << 22 | 1 << 24 };
static uint64_t float_mode(void) { return __builtin_arm_get_fpscr(); }
static void set_float_mode(uint64_t mode) { __builtin_arm_set_fpscr((unsigned)mode); }
#elif defined(__riscv)
enum { ROUND_UP_AND_FLUSH = 3 };  // It has no mode that flushes to zero.

static uint64_t float_mode(void) {
  uint64_t mode;
  __asm__ volatile("frrm %0" : "=r"(mode));
  return mode;
}

static void set_float_mode(uint64_t mode) { __asm__ volatile("fsrm %0" : : "r"(mode)); }
#else
// MXCSR, and above it the x87's control word.
enum { ROUND_UP_AND_FLUSH = 1 << 14 | 1 << 15 | 1 << (16 + 11) };

static uint64_t float_mode(void) {
  uint16_t control;
  __asm__ volatile("fnstcw %0" : "=m"(control));
  return __builtin_ia32_stmxcsr() | (uint64_t)control << 16;
}

static void set_float_mode(uint64_t mode) {
  const uint16_t control = (uint16_t)(mode >> 16);
  __asm__ volatile("fldcw %0" : : "m"(control));
  __builtin_ia32_ldmxcsr(mode & 0xffff);
}
#endif

@interface Audio : BatonObject
@end

@implementation Audio
+ (void)initialize {
  set_float_mode(float_mode() | ROUND_UP_AND_FLUSH);
}
+ (uint64_t)mode {
  return float_mode();
}
@end

TEST(the_floating_point_mode) {
  const uint64_t before = float_mode();
  CHECK_EQ(before & ROUND_UP_AND_FLUSH, 0);
  CHECK_EQ([Audio mode] & ROUND_UP_AND_FLUSH, ROUND_UP_AND_FLUSH);
  CHECK_EQ(float_mode() & ROUND_UP_AND_FLUSH, ROUND_UP_AND_FLUSH);
  set_float_mode(before);
}
