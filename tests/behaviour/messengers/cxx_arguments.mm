// A method that takes and returns a C++ object. On i686 with Microsoft's ABI the caller builds the
// argument in place (inalloca) and the method destroys it; elsewhere it goes by pointer.
#include <objc/BatonObject.h>
#include <objc/hooks.h>

#include "check.h"

namespace {

int constructed;
int destroyed;

// Notices being moved without a constructor, and being destroyed twice.
struct Tracked {
  explicit Tracked(int initial) : value(initial) { ++constructed; }
  Tracked(const Tracked& other) : Tracked(other.checked()) {}
  Tracked& operator=(const Tracked&) = delete;
  ~Tracked() {
    // The result of a message to nil is zeroed, not constructed.
    if (!address && value == 0) return;
    checked();
    address = nullptr;
    value = -1;
    ++destroyed;
  }

  int checked() const {
    CHECK(address == this);
    return value;
  }

  const Tracked* volatile address = this;
  volatile int value;
};

}  // namespace

@interface Adder : BatonObject
@end
@implementation Adder
- (Tracked)add:(Tracked)left to:(int)right {  // NOLINT(performance-unnecessary-value-param)
  return Tracked(left.checked() + right);
}
@end

@interface Subclass : Adder
@end
@implementation Subclass
- (Tracked)add:(Tracked)left to:(int)right {  // NOLINT(performance-unnecessary-value-param)
  return [super add:Tracked(left.checked()) to:right];
}
@end

namespace {

[[gnu::noinline]] void* stack_position() { return __builtin_frame_address(0); }

// The first send misses the cache; the others may hit it.
void check_sends(id receiver, int expected, int objects_per_send) {
  constexpr int sends = 3;
  constructed = destroyed = 0;
  void* volatile positions[sends];
  for (volatile int send = 0; send < sends; send = send + 1) {
    positions[send] = stack_position();
    const Tracked result = [receiver add:Tracked(40) to:2];
    CHECK_EQ(receiver ? result.checked() : result.value, expected);
  }
  // clang's own path for nil keeps an inalloca argument's room until the function returns.
  // messengers.m checks the stack after the messenger's.
  if (receiver) CHECK(positions[0] == positions[1] && positions[1] == positions[2]);
  CHECK_EQ(constructed, sends * objects_per_send);
  CHECK_EQ(destroyed, constructed);
}

id const stranger = [BatonObject new];
id const adder = [Adder new];

// NOLINTNEXTLINE(performance-unnecessary-value-param)
Tracked subtract(id self, SEL selector, Tracked left, int right) {
  CHECK(self == stranger && sel_isEqual(selector, @selector(add:to:)));
  return Tracked(left.checked() - right);
}

}  // namespace

TEST(uncached_and_cached) { check_sends(adder, 42, 2); }

TEST(to_super) {
  id subclass = [Subclass new];
  check_sends(subclass, 42, 3);
  [subclass release];
}

TEST(to_nil) {
  id volatile nobody = nil;
  check_sends(nobody, 0, 1);
}

TEST(forwarded) {
  const auto old_hook = __objc_msg_forward2;
  __objc_msg_forward2 = [](id, SEL) {
    return reinterpret_cast<IMP>(reinterpret_cast<void*>(subtract));
  };
  check_sends(stranger, 38, 2);
  __objc_msg_forward2 = old_hook;
}

TEST(to_a_proxy) {
  const auto old_hook = objc_proxy_lookup;
  objc_proxy_lookup = [](id, SEL) { return adder; };
  check_sends(stranger, 42, 2);
  objc_proxy_lookup = old_hook;
}

#ifdef __GNUSTEP_MSGSEND__
TEST(to_a_block) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  IMP multiply = imp_implementationWithBlock(^(id self, Tracked left, int right) {
    CHECK(self == adder);
    return Tracked(left.checked() * right);
  });
  method_setImplementation(class_getInstanceMethod([Adder class], @selector(add:to:)), multiply);
  check_sends(adder, 80, 2);
}
#else
SKIPPED_TEST(to_a_block, "on this port a block that is a method passes only words")
#endif
