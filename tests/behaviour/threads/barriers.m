// How many process-wide barriers are issued, and counting where they are refused.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "barrier_log.h"

enum { MILLION = 1000000, BATCH = 1000 };
static id queue[MILLION];
static int produced;

static void consume(void* unused) {
  for (int i = 0; i < MILLION; i++) {
    WAIT_UNTIL(i % BATCH != 0 || SHARED_LOAD(produced) > i);
    objc_release(queue[i]);
    objc_release(queue[i]);
  }
}

// With two references each, so that no release is that of the only one.
static void produce(void* unused) {
  Class cls = fresh_class();
  TestThread* consumer = test_thread_start(consume, NULL);
  for (int i = 0; i < MILLION; i++) {
    queue[i] = objc_retain([cls new]);
    if ((i + 1) % BATCH == 0) SHARED_STORE(produced, i + 1);
  }
  test_thread_join(consumer);
}

TEST(a_million_objects_change_threads_with_a_handful) {
  const int barriers = barriers_in(produce);
  CHECK(barriers >= 1 && barriers <= 5);
  CHECK_EQ(take_deaths(), MILLION);
}

static void release_it(void* object) { objc_release(object); }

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

OUTPUT_TEST(refused_after_start_up, "1 passed") {
  id earlier = objc_retain([Tracked new]);
  refuse_barriers();
  // Both owners may lose their tags before the refusal is noticed.
  const int barriers = barriers_in(hold_some_contests);
  CHECK(barriers == 1 || barriers == 2);
  run_on_thread(release_it, earlier);
  objc_release(earlier);
  CHECK_EQ(take_deaths(), 1);
}

OUTPUT_TEST(refused_from_the_start, "1 passed") {
  if (syscall(SYS_membarrier, 0, 0, 0) != -1) {
    refuse_barriers();
    execl("/proc/self/exe", "barriers", "refused_from_the_start", NULL);
    CHECK(false);
  }
  CHECK_EQ(barriers_in(hold_some_contests), 0);
}
