// A borrowed object has its count before anything that may run the program's own code, or that may
// be in step with another thread.
#include "inlining.h"
#include "tracked.h"

#define KEPT __attribute__((objc_precise_lifetime))

@interface Box : Tracked
@property (nonatomic, strong) Box* item;
@property (nonatomic, strong) Box* other;
@property (nonatomic, weak) Box* watched;
@property (atomic, strong) Box* guarded;
@end

@implementation Box
- (Box*)handedOther {
  return _other;
}
@end

// Its -retain, once armed, empties a box.
@interface Meddler : Box
@end

static __unsafe_unretained Box* victim;

static void* meddle(void* self, SEL selector) {
  __unsafe_unretained Box* box = victim;
  victim = nil;
  box.item = nil;
  return ((void* (*)(void*, SEL))class_getMethodImplementation([Box class], selector))(self,
                                                                                       selector);
}

@implementation Meddler
+ (void)initialize {
  CHECK(class_addMethod(self, sel_registerName("retain"), (IMP)meddle, "@@:"));
}
@end

// Being pure, these two are no reason to retain.
__attribute__((pure, nothrow, noinline)) static size_t count_of(__unsafe_unretained id object) {
  return object_getRetainCount_np(object);
}
__attribute__((pure, nothrow, noinline)) static bool nothing_died(__unsafe_unretained id object) {
  return object && SHARED_LOAD(deaths) == 0;
}

static Box* meddler;
static void* escaped;

// Runs `body` with cold caches and then warm. Only the box keeps its item.
static void check_on_boxes(bool (*body)(__unsafe_unretained Box*)) {
  for (int round = 0; round < 3; round++) {
    @autoreleasepool {
      KEPT Box* box = [Box new];
      box.item = [Box new];
      box.other = box.watched = box.guarded = meddler = [Meddler new];
      CHECK(body(box));
      CHECK(!victim);
      meddler = nil;
      (void)(__bridge_transfer id)escaped;
      escaped = NULL;
    }
    CHECK_EQ(take_deaths(), 3);
  }
}

static volatile int flag;
static int word;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define COUNTED_BEFORE(name, statement)                \
  HOT static bool name(__unsafe_unretained Box* box) { \
    KEPT Box* item = box.item;                         \
    statement;                                         \
    return count_of(item) == 2;                        \
  }                                                    \
  TEST(name) { check_on_boxes(name); }

#define SURVIVES(name, expression)                     \
  HOT static bool name(__unsafe_unretained Box* box) { \
    victim = box;                                      \
    KEPT Box* item = box.item;                         \
    escaped = (__bridge_retained void*)(expression);   \
    return nothing_died(item);                         \
  }                                                    \
  TEST(name) { check_on_boxes(name); }
// NOLINTEND(bugprone-macro-parentheses)

COUNTED_BEFORE(a_compiler_barrier, __asm__ volatile("" :: : "memory"))
COUNTED_BEFORE(assembly_without_a_clobber, __asm__ volatile(""))
COUNTED_BEFORE(a_signal_fence, __atomic_signal_fence(__ATOMIC_ACQUIRE))
COUNTED_BEFORE(a_thread_fence, __atomic_thread_fence(__ATOMIC_ACQUIRE))
COUNTED_BEFORE(a_wait_for_a_volatile, while (flag) continue)
COUNTED_BEFORE(a_wait_for_an_atomic, while (__atomic_load_n(&word, __ATOMIC_ACQUIRE)) continue)

__attribute__((pure, nothrow, noinline)) static Box* find_meddler(void) { return meddler; }

SURVIVES(a_retain, meddler)
SURVIVES(an_inlined_getter, box.other)
SURVIVES(an_inlined_return, [box handedOther])
SURVIVES(a_weak_load, box.watched)
SURVIVES(an_atomic_getter, box.guarded)
SURVIVES(the_claim_of_a_pure_call, find_meddler())

HOT static size_t count_across_a_retain(__unsafe_unretained Box* box) {
  KEPT Box* item = box.item;
  escaped = (__bridge_retained void*)box;
  return count_of(item);
}
static bool lends_across_a_retain(__unsafe_unretained Box* box) {
  for (int i = 0; i < 2; i++) {
    count_across_a_retain(box);
    (void)(__bridge_transfer id)escaped;
  }
  return (count_across_a_retain(box) == 1) == expects_inlining();
}
// Without this, the rest could pass because nothing is borrowed.
TEST(a_retain_that_runs_no_override_is_no_hazard) { check_on_boxes(lends_across_a_retain); }

static bool is_nil(__unsafe_unretained id first, __unsafe_unretained id second) { return !second; }
static bool (*volatile unknown_is_nil)(__unsafe_unretained id, __unsafe_unretained id) = is_nil;
static void* meddler_uncounted(void) { return (__bridge void*)meddler; }
static Box* (*volatile unknown_getter)(void) = (Box * (*)(void)) meddler_uncounted;

// If the override ran late, it would free the item after that had been read.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RETAINED_IN_PLACE(name, expression)                           \
  HOT static bool name(__unsafe_unretained Box* box) {                \
    victim = box;                                                     \
    KEPT Box* first = expression;                                     \
    __unsafe_unretained Box* item = box.item;                         \
    return word ? count_of(first) == 0 : unknown_is_nil(first, item); \
  }                                                                   \
  TEST(name) { check_on_boxes(name); }
// NOLINTEND(bugprone-macro-parentheses)

RETAINED_IN_PLACE(an_override_behind_a_getter, box.other)
RETAINED_IN_PLACE(an_override_behind_a_claim, unknown_getter())

// Keeps the compiler from taking it for a constant.
void set_word(int number) { word = number; }
