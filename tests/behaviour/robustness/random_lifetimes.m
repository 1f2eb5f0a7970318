// Seeded random lifetime operations, each compared with a simple model.
#include "overriding.h"

enum { OBJECTS = 12, SLOTS = 8, POOLS = 8, ENTRIES = 4000, NONE = -1 };

// The model. An object is alive while the test or a pool holds it.
static struct {
  id object;
  int held, in_pools;
} objects[OBJECTS];
static int entries[ENTRIES], entry_count;
static struct {
  void* token;
  int entry_count;
} pools[POOLS];
static int pool_count;
static id slots[SLOTS];
static int referents[SLOTS];
static int expected_deaths;

static void settle(int index) {
  if (objects[index].held + objects[index].in_pools > 0) return;
  objects[index].object = nil;
  expected_deaths++;
  for (int i = 0; i < SLOTS; i++) {
    if (referents[i] == index) referents[i] = NONE;
  }
}

static void note_entry(int index) {
  objects[index].in_pools++;
  entries[entry_count++] = index;
}

static void push(void) {
  pools[pool_count].token = objc_autoreleasePoolPush();
  pools[pool_count++].entry_count = entry_count;
}

static void pop(int depth, bool keep_using) {
  objc_autoreleasePoolPop(pools[depth].token);
  while (entry_count > pools[depth].entry_count) {
    objects[entries[--entry_count]].in_pools--;
    settle(entries[entry_count]);
  }
  pool_count = depth + keep_using;
}

static id (*volatile give)(id) = objc_retainAutoreleaseReturnValue;
static id (*volatile claim)(id) = objc_retainAutoreleasedReturnValue;

// Whether the hand-off is taken depends on the target; either way the counts must add up.
static void return_and_claim(int index) {
  objects[index].held += claim(give(objects[index].object)) != nil;
  if (pooled() > (unsigned long)entry_count) note_entry(index);
}

static void retain_and_release(void* object) { objc_release(objc_retain(object)); }

static void step(uint64_t* seed) {
  const int index = (int)(test_random(seed) % OBJECTS);
  const unsigned slot = test_random(seed) % SLOTS, other = test_random(seed) % SLOTS;
  const unsigned choice = test_random(seed) % 16;
  id object = objects[index].object;
  if (entry_count > ENTRIES - 700) return pop(0, true);
  if (!object) {
    objects[index].object = [tracked_or_overriding(index % 3 == 0) new];
    objects[index].held = 1;
  } else if (choice == 0) {
    objects[index].held += objc_retain(object) != nil;
  } else if (choice == 1) {
    return_and_claim(index);
  } else if (choice == 2) {
    // Handed over to nobody, and then claimed by someone else.
    give(object);
    note_entry(index);
    objc_release(claim(object));
  } else if (choice == 3) {
    for (int left = slot + other == 0 ? 600 : 1; left > 0; left--) {
      objc_retainAutorelease(object);
      note_entry(index);
    }
  } else if (choice == 4 && pool_count < POOLS) {
    push();
  } else if (choice == 5) {
    const int depth = (int)other % pool_count;
    pop(depth, depth == 0 || slot % 2);
  } else if (choice == 6) {
    objc_storeWeak(&slots[slot], object);
    referents[slot] = index;
  } else if (choice == 7 && slot != other) {
    objc_destroyWeak(&slots[slot]);
    (index % 2 ? objc_copyWeak : objc_moveWeak)(&slots[slot], &slots[other]);
    referents[slot] = referents[other];
    if (index % 2 == 0) referents[other] = NONE;
  } else if (choice == 8) {
    if (objc_loadWeak(&slots[slot])) note_entry(referents[slot]);
  } else if (choice == 9 && slot + other + (unsigned)index == 1) {
    run_on_thread(retain_and_release, object);
  } else if (objects[index].held > 0) {
    objects[index].held--;
    if (choice == 10) note_entry(index);
    choice == 10 ? (void)objc_autorelease(object) : objc_release(object);
    settle(index);
  }
}

static void compare(void) {
  CHECK_EQ(SHARED_LOAD(deaths), expected_deaths);
  CHECK_EQ(pooled(), entry_count);
  for (int i = 0; i < OBJECTS; i++) {
    CHECK_EQ(count_of(objects[i].object), objects[i].held + objects[i].in_pools);
  }
}

TEST(the_runtime_agrees_with_the_model) {
  uint64_t seed = 20;
  for (int i = 0; i < SLOTS; i++) referents[i] = NONE;
  push();
  for (int i = 0; i < 100000; i++) {
    step(&seed);
    compare();
    const int referent = referents[i % SLOTS];
    CHECK(peek_weak(&slots[i % SLOTS]) == (referent == NONE ? nil : objects[referent].object));
  }
  pop(0, false);
  compare();
  CHECK(expected_deaths > 1000);
}
