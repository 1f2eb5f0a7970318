#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 256, SKIP_STATUS = 77 };

static struct {
  const char* name;
  void (*body)(void);
  bool only_by_name;
} tests[MAX_TESTS];
static int test_count;
static const char* running = "start-up";
static bool runs_alone;

void test_register(const char* name, void (*body)(void), const char* record) {
  CHECK(test_count < MAX_TESTS);
  tests[test_count].name = name;
  tests[test_count].body = body;
  tests[test_count].only_by_name = !strstr(record, "_TEST shared ");
  test_count++;
}

void test_fail(const char* file, int line, const char* condition) {
  fprintf(stderr, "%s:%d: %s: check failed: %s\n", file, line, running, condition);
  fflush(stderr);
  _Exit(1);
}

void test_skip(const char* reason) {
  CHECK(runs_alone);
  printf("skipped: %s: %s\n", running, reason);
  fflush(stdout);
  _Exit(SKIP_STATUS);
}

void test_check_equal(const char* file, int line, const char* text, long long actual,
                      long long expected) {
  if (actual == expected) return;
  fprintf(stderr, "got %lld, expected %lld\n", actual, expected);
  test_fail(file, line, text);
}

void test_check_string(const char* file, int line, const char* text, const char* actual,
                       const char* expected) {
  if (actual && strcmp(actual, expected) == 0) return;
  fprintf(stderr, "got \"%s\", expected \"%s\"\n", actual ? actual : "(null)", expected);
  test_fail(file, line, text);
}

uint32_t test_random(uint64_t* state) {
  *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (uint32_t)(*state >> 33);
}

int main(int argc, char** argv) {
  int ran = 0;
  for (int i = 0; i < test_count; i++) {
    if (argc > 1 ? strcmp(argv[1], tests[i].name) != 0 : tests[i].only_by_name) continue;
    running = tests[i].name;
    runs_alone = tests[i].only_by_name;
    tests[i].body();
    ran++;
  }
  CHECK(ran > 0);
  printf("%d passed\n", ran);
  return 0;
}
