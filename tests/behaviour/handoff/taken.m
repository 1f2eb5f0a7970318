// Returns that skip the pool: it stays empty, and the object dies with its last reference.
#include "manual.h"
#include "tracked.h"

@interface Holder : Tracked
@property (atomic, strong) id guarded;
@property (nonatomic, strong) id plain;
@property (nonatomic, weak) id watched;
@end

@implementation Holder
+ (id)make {
  return [Tracked new];
}
- (id)make {
  return [Tracked new];
}
@end

@interface SubHolder : Holder
@end

@implementation SubHolder
- (id)make {
  id result = [super make];
  return result;
}
@end

// The optimiser can see through none of these.
static id make_tracked(void) { return [Tracked new]; }
static id (*volatile make)(void) = make_tracked;
static id make_second(void) { return [Holder new]; }
static id (*volatile make_other)(void) = make_second;
static void check_alive_and_unpooled(__unsafe_unretained Tracked* object) {
  CHECK(object && !object->dead);
  CHECK_EQ(pooled(), 0);
}
static void (*volatile use)(__unsafe_unretained Tracked*) = check_alive_and_unpooled;

#define CHECK_HANDED_OFF(expression, expected_deaths) \
  @autoreleasepool {                                  \
    {                                                 \
      id result = expression;                         \
      use(result);                                    \
    }                                                 \
    CHECK_EQ(take_deaths(), expected_deaths);         \
  }

// This comes first, so that with lazy binding nothing has been bound, and no pool exists.
TEST(the_first_call_of_the_process) {
  {
    id object = make();
    use(object);
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(methods) {
  Holder* holder __attribute__((objc_precise_lifetime)) = [SubHolder new];
  for (int cached = 0; cached < 2; cached++) {
    CHECK_HANDED_OFF([Holder make], 1);
    CHECK_HANDED_OFF([holder make], 1);
  }
  holder = nil;
  CHECK_EQ(take_deaths(), 1);
}

// Without optimisation clang neither claims such a result nor makes a tail call, so it is pooled.
#ifdef __OPTIMIZE__
static id pass_on_result(void) { return make(); }
static id (*volatile pass_on)(void) = pass_on_result;

TEST(a_result_that_is_passed_on) { CHECK_HANDED_OFF(pass_on(), 1); }
#endif

TEST(a_result_that_is_dropped) {
  @autoreleasepool {
    make();
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(getters) {
  Holder* holder = [Holder new];
  holder.guarded = make();
  holder.plain = make();
  holder.watched = holder.plain;
  CHECK_HANDED_OFF(holder.guarded, 0);
  CHECK_HANDED_OFF(holder.plain, 0);
  CHECK_HANDED_OFF(holder.watched, 0);
  holder = nil;
  CHECK_EQ(take_deaths(), 3);
}

TEST(inside_try) {
  @try {
    CHECK_HANDED_OFF(make(), 1);
    CHECK_HANDED_OFF([Holder make], 1);
  } @catch (id exception) {
    CHECK(false);
  }
}

TEST(through_a_shared_tail) {
  for (volatile int branch = 0; branch < 3; branch++) {
    CHECK_HANDED_OFF(branch == 0 ? make() : branch == 1 ? make_other() : [Holder make], 1);
  }
}

#ifdef __i386__
SKIPPED_TEST(from_code_without_arc, "position-independent code makes no tail call to a library")
#else
TEST(from_code_without_arc) { CHECK_HANDED_OFF(manual_make([Tracked class]), 1); }
#endif

#if !defined(__x86_64__) && !defined(__i386__)
SKIPPED_TEST(from_a_call_that_an_epilogue_follows, "only x86 epilogues are played")
#else
TEST(from_a_call_that_an_epilogue_follows) { CHECK_HANDED_OFF(manual_return([Tracked class]), 1); }
#endif

TEST(to_a_claim_that_is_called_through_a_register) {
  @autoreleasepool {
    CHECK_EQ(manual_claim_in_loop(make, objc_retainAutoreleasedReturnValue, 3), 0);
    CHECK_EQ(take_deaths(), 3);
  }
}

TEST(the_other_claims) {
  @autoreleasepool {
    CHECK_EQ(manual_unsafe_claim(make), 0);
    CHECK_EQ(take_deaths(), 1);
    CHECK_EQ(manual_claim_and_release(make), 0);
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(but_not_by_a_claim_of_another_object) {
  id other = make();
  @autoreleasepool {
    CHECK_EQ(manual_claim_other(make, other), 1);
    CHECK_EQ(object_getRetainCount_np(other), 1);
    CHECK_EQ(take_deaths(), 0);
  }
  CHECK_EQ(take_deaths(), 1);
  other = nil;
  CHECK_EQ(take_deaths(), 1);
}

TEST(at_every_depth_of_the_pool) {
  enum { DEPTH = 2200 };
  @autoreleasepool {
    for (int depth = 0; depth < DEPTH; depth++) {
      make();
      CHECK_EQ(take_deaths(), 1);
      CHECK_EQ(pooled(), depth);
      CHECK_EQ(manual_add_to_pool([Tracked class]), depth + 1);
    }
  }
  CHECK_EQ(take_deaths(), DEPTH);
}

static void first_call(void* unused) { CHECK_HANDED_OFF(make(), 1); }

TEST(the_first_call_of_a_thread) { run_on_thread(first_call, NULL); }
