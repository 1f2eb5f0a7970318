// Signal handlers that get and claim objects, while the code that they interrupt does the same.
#include <signal.h>
#include <sys/time.h>

#include "tracked.h"

enum { SIGNALS = 3000 };

static Tracked* lasting;
static __unsafe_unretained Tracked* volatile newest;
static volatile int signals;

// Like a synthesized getter, these two hand nothing off.
static void* peek_lasting(void) { return (__bridge void*)lasting; }
static void* peek_newest(void) { return (__bridge void*)newest; }
static id get_lasting(void) { return lasting; }

__attribute__((noinline)) static void look_at(id object) {
  __asm__ volatile("" : : "r"(object) : "memory");
}

static id fetch_lasting(void) {
  Tracked* result = lasting;
  look_at(result);
  return result;
}

static void forget_newest(id self) { newest = nil; }

static id make_newest(void) {
  Tracked* object = [Tracked new];
  object->on_dealloc = forget_newest;
  newest = object;
  return object;
}

typedef id (*Source)(void);
static volatile Source for_handler;

__attribute__((noinline)) static void use(Source source) { look_at(source()); }

static void use_in_handler(int number) {
  const int deaths_before = SHARED_LOAD(deaths);
  look_at(for_handler());
  CHECK_EQ(SHARED_LOAD(deaths), deaths_before);
  signals++;
}

static void use_at_same_site(int number) {
  use(for_handler);
  signals++;
}

static void race(Source source, void (*handler)(int), Source handlers_source) {
  lasting = [Tracked new];
  take_deaths();
  for_handler = handlers_source;
  signals = 0;
  const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  CHECK_EQ(sigaction(SIGALRM, &action, NULL), 0);
  @autoreleasepool {
    // The thread's first autorelease allocates, which no handler may do.
    __autoreleasing id first = lasting;
    look_at(first);
  }
  CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL), 0);
  int uses = 0;
  while (signals < SIGNALS) @autoreleasepool {
      for (int i = 0; i < 50; i++, uses++) use(source);
    }
  CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL), 0);
  CHECK_EQ(take_deaths(), source == make_newest ? uses : 0);
  CHECK_EQ(object_getRetainCount_np(lasting), 1);
}

TEST(of_the_object_that_is_being_handed_off) {
  race(fetch_lasting, use_in_handler, (Source)(void*)peek_lasting);
  race(fetch_lasting, use_at_same_site, (Source)(void*)peek_lasting);
}

TEST(of_an_object_whose_only_count_is_being_handed_off) {
  race(make_newest, use_in_handler, (Source)(void*)peek_newest);
}

LONE_TEST(after_a_hand_off_of_their_own) {
  SKIP_UNLESS(HANDS_OFF, "this build reads no code");
  race(make_newest, use_in_handler, get_lasting);
  race(make_newest, use_in_handler, fetch_lasting);
}

// Without promises, a pool in a handler may have to allocate.
#ifdef LEVEL_fast
static void use_pool_in_handler(int number) {
  const int deaths_before = SHARED_LOAD(deaths);
  @autoreleasepool {
    look_at(lasting);
  }
  CHECK_EQ(SHARED_LOAD(deaths), deaths_before);
  signals++;
}

// No pool is pushed or popped under the handler's.
static void race_with_handlers_pool(void) {
  const volatile Source source = make_newest;  // So that it is not inlined.
  signals = 0;
  const struct sigaction action = {.sa_handler = use_pool_in_handler, .sa_flags = SA_ONSTACK};
  CHECK_EQ(sigaction(SIGALRM, &action, NULL), 0);
  @autoreleasepool {
    use(source);
    use_pool_in_handler(0);
    CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL), 0);
    while (signals < SIGNALS) use(source);
    CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL), 0);
  }
}

LONE_TEST(that_pop_a_pool_leave_what_is_being_handed_off) {
  SKIP_UNLESS(HANDS_OFF, "this build reads no code");
  race_with_handlers_pool();
  // A handler on this stack lies above the code that it interrupts.
  char stack[1 << 16];
  CHECK_EQ(sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL), 0);
  race_with_handlers_pool();
  CHECK_EQ(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL), 0);
}
#endif
