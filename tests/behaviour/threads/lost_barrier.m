// Counting in a sandbox that refuses the barrier.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "barrier_log.h"

static void refuse_barriers(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_membarrier, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  CHECK_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  CHECK_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
  CHECK(syscall(SYS_membarrier, 0, 0, 0) == -1 && errno == EPERM);
}

OUTPUT_TEST(refused_from_the_start, "1 passed") {
  if (syscall(SYS_membarrier, 0, 0, 0) != -1) {
    refuse_barriers();
    execl("/proc/self/exe", "lost_barrier", "refused_from_the_start", NULL);
    CHECK(false);
  }
  CHECK_EQ(barriers_in(hold_some_contests), 0);
}

static void release_it(void* object) { objc_release(object); }

// On a busy machine the owner may take a while to get as far as its sleep.
static void release_it_later(void* object) {
  test_sleep_ms(400);
  objc_release(object);
}

LONE_TEST(what_a_sleeping_owner_made_still_dies) {
  id object = [Tracked new];
  refuse_barriers();
  run_on_thread(release_it_later, object);
  CHECK_EQ(take_deaths(), 1);
  CHECK_EQ(barriers_in(hold_some_contests), 0);
}

@interface Holder : Tracked
@property (atomic, retain) id content;
@end
@implementation Holder
@end

static Holder* holder;
static id weak_holder, untouched;
static int owner_is_busy, strangers_are_done;

static void use_holder(void* unused) {
  WAIT_UNTIL(SHARED_LOAD(owner_is_busy));
  CHECK(objc_loadWeakRetained(&weak_holder) == holder);
  CHECK_EQ(count_of(holder), SIZE_MAX);
  holder.content = nil;
  SHARED_STORE(strangers_are_done, 1);
}

// Nothing shows that such an owner is not in a sequence. This one then makes the store that it
// might have been about to.
LONE_TEST(a_late_store_of_a_busy_owner_loses_no_count) {
  holder = [Holder new];
  untouched = [Tracked new];
  objc_initWeak(&weak_holder, holder);
  holder.content = [[Tracked new] autorelease];
  id value = holder.content;
  const size_t count_of_value = count_of(value);
  volatile uintptr_t* word = (uintptr_t*)holder - 1;
  const uintptr_t before = *word;
  refuse_barriers();
  TestThread* stranger = test_thread_start(use_holder, NULL);
  SHARED_STORE(owner_is_busy, 1);
  while (!SHARED_LOAD(strangers_are_done)) {
  }
  *word = before;
  test_thread_join(stranger);

  CHECK_EQ(count_of(value), count_of_value);
  objc_release(holder);
  CHECK_EQ(take_deaths(), 0);
  run_on_thread(release_it, untouched);
  CHECK_EQ(take_deaths(), 1);
}

// It may never die, and is no leak here.
static volatile id contested;

static void refuse_after_making(void* unused) {
  id object = contested = [fresh_class() new];
  refuse_barriers();
  Contest contest = {object, 0};
  TestThread* stranger = test_thread_start(be_a_stranger, &contest);
  while (!SHARED_LOAD(contest.strangers_done)) objc_release(objc_retain(object));
  test_thread_join(stranger);
  // It is pinned if this thread was kept waiting for a processor all the while.
  CHECK(count_of(object) == 1 + KEPT_BY_EACH || count_of(object) == SIZE_MAX);
}

LONE_TEST(an_owner_that_keeps_counting_loses_none) { run_on_thread(refuse_after_making, NULL); }
