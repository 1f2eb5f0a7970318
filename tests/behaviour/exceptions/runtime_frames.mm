// An exception that passes through the runtime's own frames leaves it usable, from any thread.
#include <objc/hooks.h>

#include "pool_test.h"

namespace {

bool armed;

void fail_once() {
  if (!armed) return;
  armed = false;
  throw_disk_failure();
}

// Runs `body` so that it throws, and then on another thread so that it must not.
void check_recovers(void (*body)()) {
  armed = true;
  CHECK(call_and_catch_failure(body) == [DiskFailure class]);
  test_thread_join(test_thread_start(
      [](void* function) {
        @autoreleasepool {
          reinterpret_cast<void (*)()>(function)();
        }
      },
      reinterpret_cast<void*>(body)));
}

struct Fragile {
  Fragile() = default;
  Fragile(const Fragile& other) : number(other.number) { fail_once(); }
  Fragile& operator=(const Fragile& other) {
    fail_once();
    number = other.number;
    return *this;
  }
  int number = 0;
};

struct FailsToConstruct {
  FailsToConstruct() { fail_once(); }
};

struct Large {
  long long words[8];
};

}  // namespace

static int initialize_runs;

@interface FailsToInitialize : BatonObject
@end
@implementation FailsToInitialize
+ (void)initialize {
  initialize_runs++;
  armed = true;
  fail_once();
}
+ (int)answer {
  return 42;
}
+ (double)half {
  return 0.5;
}
+ (Large)large {
  return {{7}};
}
@end

// Each inherits the +initialize, and is first sent a message through another messenger.
@interface FailsBeforeDouble : FailsToInitialize
@end
@implementation FailsBeforeDouble
@end
@interface FailsBeforeStruct : FailsToInitialize
@end
@implementation FailsBeforeStruct
@end

POOL_TEST(through_initialize) {
  check_recovers([] { CHECK_EQ([FailsToInitialize answer], 42); });
  check_recovers([] { CHECK([FailsBeforeDouble half] == 0.5); });
  check_recovers([] { CHECK_EQ([FailsBeforeStruct large].words[0], 7); });
  CHECK_EQ(initialize_runs, 3);
}

@interface Host : BatonObject
@property (atomic) Fragile fragile;
@end
@implementation Host
@end

static Host* host;

POOL_TEST(through_synchronized) {
  host = [[Host new] autorelease];
  check_recovers([] {
    @synchronized(host) {
      fail_once();
    }
  });
}

POOL_TEST(through_cxx_property_accessors) {
  host = [[Host new] autorelease];
  check_recovers([] { host.fragile = Fragile(); });
  check_recovers([] { CHECK_EQ(host.fragile.number, 0); });
}

@interface Unconstructible : BatonObject {
  FailsToConstruct member;
}
@end
@implementation Unconstructible
@end

POOL_TEST(through_cxx_construct) {
  check_recovers([] { [[Unconstructible alloc] release]; });
}

@interface FailsInDealloc : Failure
@end
@implementation FailsInDealloc
- (void)dealloc {
  [super dealloc];
  fail_once();
}
@end

POOL_TEST(through_a_pool_drain) {
  check_recovers([] {
    // Through a pointer, because clang assumes that a direct call never throws.
    static void (*volatile pop)(void*) = objc_autoreleasePoolPop;
    void* pool = objc_autoreleasePoolPush();
    [[Failure new] autorelease];
    [[FailsInDealloc new] autorelease];
    [[Failure new] autorelease];
    pop(pool);
  });
}

@interface Host (Forwarded)
- (int)forwarded;
@end

static int forwarded_answer(id, SEL) { return 42; }

POOL_TEST(through_forwarding) {
  host = [[Host new] autorelease];
  const auto previous = __objc_msg_forward2;
  __objc_msg_forward2 = [](id, SEL) {
    fail_once();
    return reinterpret_cast<IMP>(reinterpret_cast<void*>(forwarded_answer));
  };
  check_recovers([] { CHECK_EQ([host forwarded], 42); });
  __objc_msg_forward2 = previous;
}
