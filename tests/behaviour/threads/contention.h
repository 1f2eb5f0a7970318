// An owner and strangers that count one object at once.
#pragma once

#include <stdio.h>

#include "tracked.h"

// Instances of a class that keeps changing threads are soon born without an owner.
static inline Class fresh_class(void) {
  static int serial;
  char name[32];
  snprintf(name, sizeof name, "Fresh%d", SHARED_ADD(serial, 1));
  return make_subclass([Tracked class], name);
}

typedef struct {
  id object;
  int strangers_done;
} Contest;

enum { STRANGERS = 2, KEPT_BY_EACH = 50 };

static inline void be_a_stranger(void* argument) {
  Contest* contest = argument;
  for (int i = 0; i < KEPT_BY_EACH; i++) objc_release(objc_retain(objc_retain(contest->object)));
  SHARED_ADD(contest->strangers_done, 1);
}

// Never yields, so that it is preempted in the middle of its updates.
static inline void contest_as_owner(id object) {
  Contest contest = {object, 0};
  TestThread* strangers[STRANGERS];
  for (int i = 0; i < STRANGERS; i++) strangers[i] = test_thread_start(be_a_stranger, &contest);
  while (SHARED_LOAD(contest.strangers_done) < STRANGERS) {
    for (int i = 0; i < 20; i++) objc_retain(contest.object);
    for (int i = 0; i < 20; i++) objc_release(contest.object);
  }
  for (int i = 0; i < STRANGERS; i++) test_thread_join(strangers[i]);
  CHECK_EQ(count_of(contest.object), 1 + STRANGERS * KEPT_BY_EACH);
  for (int i = 0; i <= STRANGERS * KEPT_BY_EACH; i++) objc_release(contest.object);
}

static inline void be_an_owner(void* unused) { contest_as_owner([fresh_class() new]); }

// A thread that is revoked often goes without a tag, so each round has new ones.
static inline void hold_contests(int rounds) {
  for (int round = 0; round < rounds; round++) {
    TestThread* other = test_thread_start(be_an_owner, NULL);
    run_on_thread(be_an_owner, NULL);
    test_thread_join(other);
    CHECK_EQ(take_deaths(), 2);
  }
}
