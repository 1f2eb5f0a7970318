// A forwarded message gives its result, whichever way that comes back.
#include <objc/hooks.h>

#include "hidden_pointer.h"
#include "tracked.h"

typedef float Vector __attribute__((vector_size(16)));
// clang-format off
typedef struct { char a, b, c; } Odd;
typedef struct { int a, b; } Small;
typedef struct { double a, b; } Point;
typedef struct { double a, b, c, d; } Frame;
typedef struct { long long a[12]; } Large;
typedef struct { long double a; } Wrapped;
typedef union { long long a; long double b; } Either;
typedef struct { Vector a, b; } Vectors;

#define EACH_RESULT(X)                                                             \
  X(integer, long long, 7, r == 7)                                                 \
  X(real, double, 7, r == 7)                                                       \
  X(extended, long double, 7, r == 7)                                              \
  X(complexShort, _Complex short, 7, __real__ r == 7)                              \
  X(complexFloat, _Complex float, __builtin_complex(3.f, 7.f), __imag__ r == 7)    \
  X(complexDouble, _Complex double, __builtin_complex(3., 7.), __imag__ r == 7)    \
  X(complexLong, _Complex long double, __builtin_complex(3.L, 7.L), __imag__ r == 7) \
  X(vector, Vector, ((Vector){1, 2, 3, 7}), r[3] == 7)                             \
  X(odd, Odd, ((Odd){1, 2, 7}), r.c == 7)                                          \
  X(small, Small, ((Small){1, 7}), r.b == 7)                                       \
  X(point, Point, ((Point){1, 7}), r.b == 7)                                       \
  X(frame, Frame, ((Frame){1, 2, 3, 7}), r.d == 7)                                 \
  X(large, Large, ((Large){{[11] = 7}}), r.a[11] == 7)                             \
  X(wrapped, Wrapped, ((Wrapped){7}), r.a == 7)                                    \
  X(either, Either, ((Either){7}), r.a == 7)                                       \
  ONLY_WITH_MESSENGERS(X(vectors, Vectors, ((Vectors){{1}, {7}}), r.b[0] == 7))

// The encoding of such a record says nothing, and only a messenger can look at the arguments.
#ifdef __GNUSTEP_MSGSEND__
#define ONLY_WITH_MESSENGERS(test) test
#else
#define ONLY_WITH_MESSENGERS(test)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE(name, Result, value, is_right) - (Result)name;
#define DEFINE(name, Result, value, is_right)      \
  static Result give_##name(id self, SEL _cmd) {   \
    CHECK(self == receiver);                       \
    CHECK_STR(sel_getName(_cmd), #name);           \
    return value;                                  \
  }
#define SEND(name, Result, value, is_right)        \
  {                                                \
    prepare(@selector(name), (void*)give_##name, HAS_HIDDEN_POINTER(Result)); \
    const Result r = [receiver name];              \
    CHECK(is_right);                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

@protocol Results
EACH_RESULT(DECLARE)
@end

static id<Results> receiver;
EACH_RESULT(DEFINE)
// clang-format on

static void send_all(void (*prepare)(SEL selector, void* code, bool has_hidden_pointer)) {
  receiver = (id)[Tracked new];
  EACH_RESULT(SEND)
  objc_release(receiver);
}

static void wrong_handler(void) { CHECK(false); }

static void set_handlers(SEL selector, void* code, bool has_hidden_pointer) {
  objc_setForwardHandler(has_hidden_pointer ? (void*)wrong_handler : code,
                         has_hidden_pointer ? code : (void*)wrong_handler);
}

LONE_TEST(the_right_handler_takes_a_missing_method) { send_all(set_handlers); }

static void add_forwarder(SEL selector, void* code, bool has_hidden_pointer) {
  set_handlers(selector, code, has_hidden_pointer);
  class_addMethod([Tracked class], selector, _objc_msgForward, NULL);
}

LONE_TEST(and_one_whose_code_is_the_forwarder) { send_all(add_forwarder); }

static IMP next_code;
static IMP give_next_code(id self, SEL selector) { return next_code; }

static void set_hook(SEL selector, void* code, bool has_hidden_pointer) {
  next_code = (IMP)code;
  __objc_msg_forward2 = give_next_code;
}

LONE_TEST(the_hook_takes_it_too) { send_all(set_hook); }
