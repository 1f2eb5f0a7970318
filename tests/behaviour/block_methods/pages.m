// The memory behind blocks as methods on Linux: its protection, fork, and PR_SET_MDWE.
#include <objc/runtime.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

// More than one batch of trampolines.
enum { MANY = 1500 };

static IMP adding(int amount) {
  return imp_implementationWithBlock(^(id self, int value) {
    return value + amount;
  });
}

static int apply(IMP imp, int value) { return ((int (*)(id, SEL, int))imp)(nil, NULL, value); }

// Whether `code` is in a private mapping that cannot be written.
static bool is_sealed(IMP code) {
  FILE* maps = fopen("/proc/self/maps", "r");
  CHECK(maps);
  unsigned long begin = 0, end = 0;
  char protection[5] = "";
  bool found = false;
  while (!found && fscanf(maps, "%lx-%lx %4s%*[^\n]", &begin, &end, protection) == 3) {
    found = (uintptr_t)code >= begin && (uintptr_t)code < end;
  }
  fclose(maps);
  return found && protection[1] == '-' && protection[3] == 'p';
}

static void make_many(void) {
  for (int i = 0; i < MANY; i++) {
    IMP imp = adding(i);
    CHECK(imp);
    CHECK_EQ(apply(imp, 1), i + 1);
    if (i % 500 == 0) CHECK(is_sealed(imp));
  }
}

static void in_child(void (^body)(void)) {
  const pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    body();
    _exit(0);
  }
  int status = 0;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, 0);
}

static void check_that_a_child_changes_only_its_own(void) {
  IMP inherited = adding(10);
  in_child(^{
    CHECK_EQ(apply(inherited, 1), 11);
    CHECK(imp_removeBlock(inherited));
    CHECK(adding(20) == inherited);
    CHECK_EQ(apply(inherited, 1), 21);
    make_many();
  });
  CHECK_EQ(apply(inherited, 1), 11);
}

TEST(code_is_not_writable) { make_many(); }

TEST(fork_keeps_processes_apart) { check_that_a_child_changes_only_its_own(); }

LONE_TEST(writable_memory_may_never_become_executable) {
  enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
  SKIP_UNLESS(prctl(SET_MDWE, (unsigned long)REFUSE_EXEC_GAIN, 0UL, 0UL, 0UL) == 0,
              "PR_SET_MDWE needs Linux 6.3, and qemu does not pass it on");
  void* page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(page != MAP_FAILED && mprotect(page, 1, PROT_READ | PROT_EXEC) != 0);
  make_many();
  check_that_a_child_changes_only_its_own();
}
