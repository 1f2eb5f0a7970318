// Under ThinLTO, methods of account.m are inlined here. Without it they are sent, to the same
// effect.
#include "account.h"
#include "inlining.h"
#include "tracked.h"

static bool expects_import(void) {
#ifdef HAS_LTO
  return expects_inlining();
#else
  return false;
#endif
}

HOT static int balance_of(Account* account) { return account.balance; }
HOT static uintptr_t site_of(Account* account) { return [account site]; }
HOT static void set_balance(Account* account, int balance) { account.balance = balance; }

__attribute__((pure, nothrow, noinline)) static size_t count_of(__unsafe_unretained id object) {
  return object_getRetainCount_np(object);
}

HOT static int deaths_while_in_use(Account* account) {
  id owner = account.owner;
  account.owner = nil;
  const int early = take_deaths();
  return count_of(owner) > 0 ? early : -1;
}

static void check_balance(Account* account, int expected) {
  for (int i = 0; i < 3; i++) CHECK_EQ(balance_of(account), expected);
}

static int minus_one(__unsafe_unretained id self, SEL selector) { return -1; }

TEST(a_copy_runs_once_the_method_is_cached) {
  Account* account = [Account new];
  const uintptr_t original = site_of(account);
  CHECK_EQ(site_of(account) != original, expects_import());
}

TEST(an_object_outlives_its_property) {
  Account* account = [Account new];
  for (int i = 0; i < 3; i++) {
    account.owner = [Tracked new];
    @autoreleasepool {
      CHECK_EQ(deaths_while_in_use(account), 0);
    }
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(an_override) {
  Account* account = [Account new];
  for (int i = 0; i < 3; i++) {
    set_balance(account, i);
    check_balance(account, i);
  }
  check_balance(nil, 0);
  Class overdrawn = objc_allocateClassPair([Account class], "Overdrawn", 0);
  CHECK(class_addMethod(overdrawn, @selector(balance), (IMP)minus_one, "i@:"));
  objc_registerClassPair(overdrawn);
  check_balance([overdrawn new], -1);
  check_balance(account, 2);
}

TEST(a_swizzle) {
  Account* account = [Account new];
  set_balance(account, 5);
  check_balance(account, 5);
  Method method = class_getInstanceMethod([Account class], @selector(balance));
  const IMP original = method_setImplementation(method, (IMP)minus_one);
  check_balance(account, -1);
  method_setImplementation(method, original);
  check_balance(account, 5);
}

Account* open_account(void);
extern __unsafe_unretained Account* last_account;

HOT static void use_new_account(void) { open_account().owner = [Tracked new]; }

TEST(an_autorelease_inside_a_callee_is_no_return) {
  @autoreleasepool {
    use_new_account();
    CHECK_EQ(take_deaths(), 0);
    CHECK_EQ(count_of(last_account), 1);
  }
  CHECK_EQ(take_deaths(), 1);
}
