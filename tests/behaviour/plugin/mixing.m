// Hands objects between every two parties: with and without the plugin, with and without ARC, in
// the program and in libraries. A caller with ARC finds nothing pooled.
#include <stdio.h>

#include "parties.h"
#include "tracked.h"

static const Party* parties[PARTY_COUNT];
static int party_count;

void add_party(const Party* party) {
  CHECK(party_count < PARTY_COUNT);
  parties[party_count++] = party;
}

static const Party *caller, *callee, *source;
static id slot;

static void use(void* result) {
  Tracked* object = result;
  const unsigned long expected = caller->has_arc ? 0 : 1;
  if (pooled() != expected) fprintf(stderr, "from %s to %s\n", callee->name, caller->name);
  CHECK_EQ(pooled(), expected);
  // What a getter returns must outlive its slot.
  objc_storeStrong(&slot, nil);
  CHECK_EQ(take_deaths(), 0);
  CHECK_EQ(count_of(object), 1);
}

static void check_pairs(void (*hand_over)(void)) {
  CHECK_EQ(party_count, PARTY_COUNT);
  for (int pair = 0; pair < PARTY_COUNT * PARTY_COUNT; pair++) {
    caller = parties[pair / PARTY_COUNT];
    callee = parties[pair % PARTY_COUNT];
    // The first call may have to bind an import.
    for (int round = 0; round < 2; round++) {
      @autoreleasepool {
        hand_over();
        CHECK_EQ(take_deaths(), caller->has_arc);
      }
      CHECK_EQ(take_deaths(), !caller->has_arc);
    }
  }
}

static void make(void) { caller->call_make(callee, [Tracked class], use); }
TEST(a_new_object) { check_pairs(make); }

static void get(void) {
  slot = [Tracked new];
  caller->call_get(callee, &slot, use);
}
TEST(an_object_that_has_an_owner) { check_pairs(get); }

static id make_through_callee(Class cls) { return callee->relay(source, cls); }
static void relay(void) {
  caller->call_make(&(Party){.make = make_through_callee}, [Tracked class], use);
}

TEST(through_a_third_party) {
  for (int i = 0; i < PARTY_COUNT; i++) {
    source = parties[i];
    check_pairs(relay);
  }
}

static void expect_nil(void* result) { CHECK(!result && pooled() == 0); }
static void expect_small(void* result) { CHECK(result == small_object(3) && pooled() == 0); }

TEST(nil_and_small_objects) {
  CHECK(objc_registerSmallObjectClass_np(make_subclass([BatonObject class], "Small"), 1));
  id small = small_object(3);
  @autoreleasepool {
    for (int pair = 0; pair < PARTY_COUNT * PARTY_COUNT; pair++) {
      parties[pair / PARTY_COUNT]->call_make(parties[pair % PARTY_COUNT], Nil, expect_nil);
      parties[pair / PARTY_COUNT]->call_get(parties[pair % PARTY_COUNT], &small, expect_small);
    }
  }
}
