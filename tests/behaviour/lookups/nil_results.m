// What a lookup gives for nil returns zero, unless the result is a record or a vector that comes
// back in memory.
#include <objc/runtime.h>
#include <objc/slot.h>
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "hidden_pointer.h"

struct objc_slot* objc_slot_lookup_super(struct objc_super* super, SEL selector);

// Each way to look up, in turn.
static IMP for_nil(SEL selector, int way) {
  id receiver = nil;
  struct objc_super super = {nil, Nil};
  if (way == 0) return objc_msg_lookup(nil, selector);
  if (way == 1) return objc_msg_lookup_sender(&receiver, selector, nil)->method;
  if (way == 2) return objc_slot_lookup_version(&receiver, selector, NULL)->method;
  if (way == 3) return objc_slot_lookup_super(&super, selector)->method;
  return objc_msg_lookup_super(&super, selector);
}
enum { WAYS = 5 };

// Each has a name of its own, since signatures that differ only in an array's length count as one.
static SEL returning(const char* result) {
  static int count;
  char name[32], types[64];
  snprintf(name, sizeof name, "result%d", count++);
  snprintf(types, sizeof types, "%s16@0:8", result);
  return sel_registerTypedName_np(name, types);
}

static __attribute__((noinline)) void soil_stack(void) {
  volatile char bytes[1024];
  for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = 0x55;
}

// The arguments fill the registers that results come back in.
#define CALL(Result, code, selector)                                                        \
  (soil_stack(),                                                                            \
   ((Result(*)(id, SEL, long, long, double, double, double, double, double, double, double, \
               double))(code))(nil, selector, -1, -1, 1, 2, 3, 4, 5, 6, 7, 8))

// There it has a register of its own.
#ifdef __aarch64__
#define IN_MEMORY(Result) (sizeof(Result) > 16)
#else
#define IN_MEMORY(Result) HAS_HIDDEN_POINTER(Result)
#endif

// An invalid value shows that the x87 stack has overflowed.
static void check_x87_stack(void) {
  volatile long double one = 1;
  CHECK(one + one == 2);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CHECK_NIL_WITH(selector, Result, is_zero)   \
  for (int way = 0; way < 2 * WAYS; way++) {        \
    const IMP code = for_nil(selector, way % WAYS); \
    const Result r = CALL(Result, code, selector);  \
    CHECK(is_zero);                                 \
    check_x87_stack();                              \
  }
#define CHECK_NIL(Result, is_zero)             \
  do {                                         \
    SEL selector = returning(@encode(Result)); \
    CHECK_NIL_WITH(selector, Result, is_zero)  \
  } while (0)
#define CHECK_NIL_RECORD(members, is_zero)             \
  do {                                                 \
    typedef struct members Record;                     \
    CHECK_NIL(Record, IN_MEMORY(Record) || (is_zero)); \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)

TEST(numbers_from_nil) {
  CHECK_NIL(char, r == 0);
  CHECK_NIL(id, r == 0);
  CHECK_NIL(long long, r == 0);
  CHECK_NIL(float, r == 0);
  CHECK_NIL(double, r == 0);
  CHECK_NIL(long double, r == 0);
  CHECK_NIL(_Complex float, r == 0);
  CHECK_NIL(_Complex double, r == 0);
  CHECK_NIL(_Complex long double, r == 0);
  CHECK_NIL(_Complex short, r == 0);
  CHECK_NIL(_Complex int, r == 0);
#ifdef __SIZEOF_INT128__
  CHECK_NIL(__int128, r == 0);
#endif
}

// clang-format off
TEST(records_from_nil) {
  CHECK_NIL_RECORD({ char a[3]; }, !r.a[0] && !r.a[2]);
  CHECK_NIL_RECORD({ int a; short b; }, !r.a && !r.b);
  CHECK_NIL_RECORD({ long a; id b; }, !r.a && !r.b);
  CHECK_NIL_RECORD({ long long a[3]; }, !r.a[0] && !r.a[2]);
  CHECK_NIL_RECORD({ long long a[40]; }, !r.a[0] && !r.a[39]);
  CHECK_NIL_RECORD({ float a; }, r.a == 0);
  CHECK_NIL_RECORD({ float a[3]; }, r.a[0] == 0 && r.a[2] == 0);
  CHECK_NIL_RECORD({ struct { double x; double y; } a[2]; }, r.a[0].x == 0 && r.a[1].y == 0);
  CHECK_NIL_RECORD({ double a[8]; }, r.a[0] == 0 && r.a[7] == 0);
  CHECK_NIL_RECORD({ double a[9]; }, r.a[0] == 0 && r.a[8] == 0);
  CHECK_NIL_RECORD({ long double a[2]; }, r.a[0] == 0 && r.a[1] == 0);
  CHECK_NIL_RECORD({ double a; long long b; }, r.a == 0 && !r.b);
  CHECK_NIL_RECORD({ char a; float b; }, !r.a && r.b == 0);
  CHECK_NIL_RECORD({ float a; double b; }, r.a == 0 && r.b == 0);
  CHECK_NIL_RECORD({ union { float a; long long b; }; }, !r.b);
  CHECK_NIL_RECORD({ union { double a[2]; double b; }; }, r.a[0] == 0 && r.a[1] == 0);
  CHECK_NIL_RECORD({ union { float a; double b; }; }, r.b == 0);
  CHECK_NIL_RECORD({ float a; float b; int c; }, r.a == 0 && r.b == 0 && !r.c);
  CHECK_NIL_RECORD({ float a; float b; }, r.a == 0 && r.b == 0);
  CHECK_NIL_RECORD({ long double a; }, r.a == 0);
  CHECK_NIL_RECORD({ char a[3]; char b; }, !r.a[0] && !r.b);
}  // clang-format on

typedef float Vector __attribute__((vector_size(16)));

// Clang encodes it as nothing.
TEST(a_vector_from_nil) {
  SEL selector = returning("");
  CHECK_NIL_WITH(selector, Vector, IN_MEMORY(Vector) || (r[0] == 0 && r[3] == 0))
}

TEST(a_record_from_a_selector_of_which_nothing_is_known) {
  typedef struct {
    double x, y;
  } Point;
  typedef struct {
    intptr_t start, length;
  } Range;
  CHECK_NIL_WITH(@selector(unknown), Point, IN_MEMORY(Point) || (r.x == 0 && r.y == 0))
  CHECK_NIL_WITH(@selector(unknown), Range, IN_MEMORY(Range) || (!r.start && !r.length))
}

// On i386 that is for objc_msgSend_fpret().
#if defined(__GNUSTEP_MSGSEND__) && !defined(__i386__)
TEST(a_float_from_a_messenger) {
  typedef struct {
    float x, y;
  } Point;
  SEL typed = returning("f"), untyped = sel_registerName(sel_getName(typed));
  CHECK(CALL(float, objc_msgSend, typed) == 0 && CALL(float, objc_msgSend, untyped) == 0);
  CHECK(CALL(Point, objc_msgSend, returning(@encode(Point))).y == 0);
  struct objc_super super = {nil, Nil};
  CHECK(((float (*)(struct objc_super*, SEL, float))objc_msgSendSuper)(&super, typed, 1) == 0);
  Class cls = objc_allocateClassPair(Nil, "Floating", 0);
  class_addMethod(cls, typed, (IMP)soil_stack, NULL);
  Method method = class_getInstanceMethod(cls, typed);
  CHECK(((float (*)(id, Method, float))method_invoke)(nil, method, 1) == 0);
  objc_disposeClassPair(cls);
}
#endif

TEST(a_packed_record_is_not_overrun) {
  typedef struct __attribute__((packed)) {
    char a;
    long long b;
    char c;
  } Small;
  SEL selector = returning(@encode(Small));
  IMP code = objc_msg_lookup(nil, selector);
  CALL(Small, code, selector);

// There the method would pop the first argument.
#ifndef __i386__
  typedef struct {
    Small parts[4];
  } Large;
  char place[200], untouched[200];
  memset(place, 0x55, sizeof place);
  memset(untouched, 0x55, sizeof untouched);
  selector = returning(@encode(Large));
  code = objc_msg_lookup(nil, selector);
  ((void (*)(void*, id, SEL))(void*)code)(place, nil, selector);
  CHECK(memcmp(place, untouched, sizeof place) == 0);
#endif
}

#ifndef __i386__
TEST(an_untyped_selector_has_the_only_types_of_its_name) {
  SEL untyped = sel_registerName(sel_getName(returning("d")));
  CHECK(!sel_getType_np(untyped));
  const IMP code = objc_msg_lookup(nil, untyped);
  CHECK(CALL(double, code, untyped) == 0);
}
#endif

TEST(but_nothing_is_written_on_a_guess) {
  SEL untyped = sel_registerName(sel_getName(returning("{?=[9q]}")));
  const IMP code = objc_msg_lookup(nil, untyped);
  CHECK(CALL(id, code, untyped) == nil);
}
