// What a send that misses the cache must keep while +initialize runs: its arguments and its frames.
#include <objc/BatonObject.h>
#include <objc/hooks.h>
#include <objc/message.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

#if defined(__x86_64__) || defined(__i386__)
#define X86 1
#include <cpuid.h>

enum { AVX_STATE = 0x06, AVX512_STATE = 0xe6 };

// Whether the system has enabled these parts of the register state.
static bool has_state(unsigned parts) {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  if (!(ecx & bit_OSXSAVE)) return false;
  __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return (eax & parts) == parts;
}

__attribute__((target("avx"), noinline)) static void wipe_wide_registers(void) {
  __builtin_ia32_vzeroall();
}
#endif

// Calling these overwrites every argument register. ARM and RISC-V pass variadic doubles as
// integers.
static void take_arguments(int a, int b, int c, int d, int e, int f, int g, int h, ...) {}
static void (*volatile wipe)(int, int, int, int, int, int, int, int, ...) = take_arguments;
static void take_doubles(double a, double b, double c, double d, double e, double f, double g,
                         double h) {}
static __typeof__(&take_doubles) volatile wipe_doubles = take_doubles;

static void wipe_registers(void) {
  wipe(-1, -1, -1, -1, -1, -1, -1, -1, -1., -1., -1., -1., -1., -1., -1., -1.);
  wipe_doubles(-1, -1, -1, -1, -1, -1, -1, -1);
#ifdef X86
  if (has_state(AVX_STATE)) wipe_wide_registers();
#elif defined(__aarch64__)
  __asm__ volatile("mov x8, 0" ::: "x8");
#endif
}

typedef struct {
  long long words[6];
} Large;

static int initializations;
static id to_throw;

@interface Wiper : BatonObject
@end
@implementation Wiper
+ (void)initialize {
  initializations++;
  if (to_throw) @throw to_throw;
  wipe_registers();
}
@end

// A class that has had no message yet, with one class method.
static id fresh_class(SEL selector, void* method) {
  static int count;
  char name[32];
  snprintf(name, sizeof name, "Fresh%d", count++);
  Class cls = objc_allocateClassPair([Wiper class], name, 0);
  CHECK(class_addMethod(object_getClass(cls), selector, (IMP)method, NULL));
  objc_registerClassPair(cls);
  initializations = 0;
  return cls;
}

static id expected_receiver;

static void check_head(id self, SEL selector) {
  CHECK(self == expected_receiver);
  CHECK(sel_isEqual(selector, @selector(probe)));
  CHECK_EQ(initializations, 1);
}

// Sends to `method` through the plain messenger and the one for super, each time with a miss.
#define SEND_BOTH_WAYS(messenger, super_messenger, method, check_result, ...)          \
  do {                                                                                 \
    expected_receiver = fresh_class(@selector(probe), method);                         \
    __typeof__(&method) send = (void*)messenger;                                       \
    check_result(send(expected_receiver, @selector(probe), __VA_ARGS__));              \
    expected_receiver = fresh_class(@selector(probe), method);                         \
    struct objc_super super = {expected_receiver, object_getClass(expected_receiver)}; \
    send = (void*)super_messenger;                                                     \
    check_result(send((id) & super, @selector(probe), __VA_ARGS__));                   \
  } while (0)
#define SEND(method, ...) \
  SEND_BOTH_WAYS(objc_msgSend, objc_msgSendSuper, method, check_int, __VA_ARGS__)
#define SEND_STRET(method, ...) \
  SEND_BOTH_WAYS(objc_msgSend_stret, objc_msgSendSuper_stret, method, check_large, __VA_ARGS__)

static void check_int(int result) { CHECK_EQ(result, 77); }
static void check_large(Large result) { CHECK(result.words[0] == 77 && result.words[5] == 78); }

#define NINE(T) T a, T b, T c, T d, T e, T f, T g, T h, T i
#define CHECK_NINE() \
  CHECK(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 && i == 9)

static int integers(id self, SEL selector, NINE(intptr_t)) {
  check_head(self, selector);
  CHECK_NINE();
  return 77;
}

static int doubles(id self, SEL selector, NINE(double)) {
  check_head(self, selector);
  CHECK_NINE();
  return 77;
}

// ARM puts the last float in the half of a register that the first has left.
static int mixed(id self, SEL selector, float a, double b, long long c, float d) {
  check_head(self, selector);
  CHECK(a == 1 && b == 2 && c == 0x300000004 && d == 5);
  return 77;
}

static Large integers_stret(id self, SEL selector, NINE(intptr_t)) {
  return (Large){{integers(self, selector, a, b, c, d, e, f, g, h, i), 0, 0, 0, 0, 78}};
}

static Large doubles_stret(id self, SEL selector, NINE(double)) {
  return (Large){{doubles(self, selector, a, b, c, d, e, f, g, h, i), 0, 0, 0, 0, 78}};
}

static int variadic(id self, SEL selector, ...) {
  check_head(self, selector);
  va_list arguments;
  va_start(arguments, selector);
  for (int expected = 1; expected <= 9; expected++) CHECK(va_arg(arguments, double) == expected);
  va_end(arguments);
  return 77;
}

TEST(scalar_arguments) {
  SEND(integers, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  SEND(doubles, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  SEND(mixed, 1, 2, 0x300000004, 5);
  SEND(variadic, 1., 2., 3., 4., 5., 6., 7., 8., 9.);
}

TEST(hidden_pointer) {
  SEND_STRET(integers_stret, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  SEND_STRET(doubles_stret, 1, 2, 3, 4, 5, 6, 7, 8, 9);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
// Defines send_vectors<bytes>(), which passes nine vectors whose lanes count upwards.
#define DEFINE_VECTOR_SEND(bytes, attributes)                                        \
  typedef int Vector##bytes __attribute__((vector_size(bytes)));                     \
  attributes static int vectors##bytes(id self, SEL selector, NINE(Vector##bytes)) { \
    const Vector##bytes all[] = {a, b, c, d, e, f, g, h, i};                         \
    check_head(self, selector);                                                      \
    CHECK(memcmp((const char*)all, lanes, sizeof all) == 0);                         \
    return 77;                                                                       \
  }                                                                                  \
  attributes static void send_vectors##bytes(void) {                                 \
    Vector##bytes v[9];                                                              \
    for (int lane = 0; lane < MOST_LANES; lane++) lanes[lane] = lane + 1;            \
    memcpy(v, lanes, sizeof v);                                                      \
    SEND(vectors##bytes, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8]);      \
  }
// NOLINTEND(bugprone-macro-parentheses)

enum { MOST_LANES = 9 * 16 };
static int lanes[MOST_LANES];

DEFINE_VECTOR_SEND(16, )
#ifdef X86
DEFINE_VECTOR_SEND(32, __attribute__((target("avx"))))
DEFINE_VECTOR_SEND(64, __attribute__((target("avx512f"))))
#endif

// At each width that this processor has.
TEST(vector_arguments) {
  send_vectors16();
#ifdef X86
  if (has_state(AVX_STATE)) send_vectors32();
  if (has_state(AVX512_STATE)) send_vectors64();
#endif
}

#if defined(__arm__) || defined(__riscv) || defined(__aarch64__)
// A method that copies the 64 bytes below its stack pointer to its one argument.
__attribute__((naked)) static void copy_below_stack(void) {
#if defined(__arm__)
  __asm__("sub r3, sp, #64\n 1: ldr r0, [r3], #4\n str r0, [r2], #4\n cmp sp, r3\n bne 1b\n bx lr");
#elif defined(__riscv)
  __asm__(".irp at, 0, 8, 16, 24, 32, 40, 48, 56\n ld a0, \\at - 64(sp)\n sd a0, \\at(a2)\n "
          ".endr\n ret");
#else
  __asm__(".irp at, 0, 16, 32, 48\n ldp x0, x1, [sp, \\at - 64]\n stp x0, x1, [x2, \\at]\n .endr\n "
          "ret");
#endif
}

TEST(the_stack_is_left_zero_for_foundation) {
  uint64_t words[8];
  memset(words, -1, sizeof words);
  id cls = fresh_class(@selector(probe), copy_below_stack);
  ((void (*)(id, SEL, uint64_t*))objc_msgSend)(cls, @selector(probe), words);
  for (int i = 0; i < 8; i++) CHECK_EQ(words[i], 0);
}
#endif

static id to_expected_receiver(id receiver, SEL selector) { return expected_receiver; }

TEST(proxy_replaces_the_receiver) {
  id (*const old_hook)(id, SEL) = objc_proxy_lookup;
  objc_proxy_lookup = to_expected_receiver;
  __typeof__(&integers) send = (void*)objc_msgSend;
  __typeof__(&integers_stret) send_stret = (void*)objc_msgSend_stret;
  expected_receiver = fresh_class(@selector(probe), integers);
  check_int(send([Wiper class], @selector(probe), 1, 2, 3, 4, 5, 6, 7, 8, 9));
  expected_receiver = fresh_class(@selector(probe), integers_stret);
  check_large(send_stret([Wiper class], @selector(probe), 1, 2, 3, 4, 5, 6, 7, 8, 9));
  objc_proxy_lookup = old_hook;
}

static volatile int one = 1;

// The unwinder must get past the miss path, and restore what the catcher keeps in registers.
static void check_throw_through(void* messenger, bool stret, bool to_super) {
  id cls = fresh_class(@selector(probe), integers);
  struct objc_super super = {cls, object_getClass(cls)};
  void* first = to_super ? (void*)&super : cls;
  const int a = one, b = 2 * one, c = 3 * one, d = 4 * one;
  const double real = 5 * one;
  id caught = nil;
  to_throw = [BatonObject new];
  @try {
    if (stret) {
      ((Large(*)(void*, SEL))messenger)(first, @selector(probe));
    } else {
      ((void (*)(void*, SEL))messenger)(first, @selector(probe));
    }
  } @catch (id exception) {
    caught = exception;
  }
  CHECK(caught == to_throw);
  CHECK(a == 1 && b == 2 && c == 3 && d == 4 && real == 5);
  [to_throw release];
  to_throw = nil;
}

TEST(exception_from_initialize) {
  check_throw_through(objc_msgSend, false, false);
  check_throw_through(objc_msgSend_stret, true, false);
  check_throw_through(objc_msgSendSuper, false, true);
  check_throw_through(objc_msgSendSuper_stret, true, true);
}
