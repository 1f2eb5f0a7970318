// Objects that change threads, with owners that are running, blocked or gone.
#include <Block.h>

#include "contention.h"
#include "overriding.h"

TEST(no_count_is_lost_to_a_running_owner) { hold_contests(30); }

static _Thread_local int deaths_here;
static void note_death_here(id self) { deaths_here++; }

static void make_held_thrice(void* result) {
  Tracked* object = [fresh_class() new];
  object->on_dealloc = note_death_here;
  *(id*)result = objc_retain(objc_retain(object));
}

static void release_thrice(void* object) {
  deaths_here = 0;
  for (int left = 3; left > 0; left--) {
    CHECK_EQ(count_of(object), left);
    CHECK_EQ(deaths_here, 0);
    objc_release(object);
  }
  CHECK_EQ(deaths_here, 1);
}

static void block_while_a_stranger_releases(void* unused) {
  id object;
  make_held_thrice(&object);
  run_on_thread(release_thrice, object);
}

TEST(the_last_release_deallocates_at_once_while_the_owner_is_blocked) {
  run_on_thread(block_while_a_stranger_releases, NULL);
  CHECK_EQ(take_deaths(), 1);
}

static void take_the_seat_and_release(void* object) {
  objc_release([BatonObject new]);
  release_thrice(object);
}

TEST(or_gone) {
  id objects[2];
  for (int i = 0; i < 2; i++) run_on_thread(make_held_thrice, &objects[i]);
  release_thrice(objects[0]);
  run_on_thread(take_the_seat_and_release, objects[1]);
  CHECK_EQ(take_deaths(), 2);
}

enum { BATCH = 500 };

static void release_batch(void* batch) {
  for (int i = 0; i < BATCH; i++) objc_release(((id*)batch)[i]);
}

static void race_for_last_releases(void* unused) {
  id batch[BATCH];
  Class cls = fresh_class();
  for (int i = 0; i < BATCH; i++) batch[i] = objc_retain(objc_retain([cls new]));
  TestThread* strangers[] = {test_thread_start(release_batch, batch),
                             test_thread_start(release_batch, batch)};
  release_batch(batch);
  for (int i = 0; i < 2; i++) test_thread_join(strangers[i]);
}

TEST(racing_last_releases_deallocate_once) {
  for (int round = 0; round < 10; round++) {
    run_on_thread(race_for_last_releases, NULL);
    CHECK_EQ(take_deaths(), BATCH);
  }
}

static id weak_slot;
static int loaders_running;

static void load_until_told(void* unused) {
  SHARED_ADD(loaders_running, 1);
  while (SHARED_LOAD(loaders_running) > 0) {
    id copy;
    objc_copyWeak(&copy, &weak_slot);
    Tracked* objects[] = {objc_loadWeakRetained(&weak_slot), objc_loadWeakRetained(&copy)};
    for (int i = 0; i < 2; i++) {
      CHECK(!objects[i] || !objects[i]->dead);
      objc_release(objects[i]);
    }
    objc_destroyWeak(&copy);
  }
}

static void store_and_release(void* cls) {
  TestThread* loaders[] = {test_thread_start(load_until_told, NULL),
                           test_thread_start(load_until_told, NULL)};
  WAIT_UNTIL(SHARED_LOAD(loaders_running) == 2);
  for (int i = 0; i < 10 * BATCH; i++) {
    id object = [(Class)cls new];
    objc_storeWeak(&weak_slot, object);
    CHECK(peek_weak(&weak_slot) == object);
    objc_release(object);
  }
  SHARED_STORE(loaders_running, 0);
  for (int i = 0; i < 2; i++) test_thread_join(loaders[i]);
}

TEST(a_weak_load_never_gets_a_dying_object) {
  for (int round = 0; round < 6; round++) {
    run_on_thread(store_and_release, round % 3 ? fresh_class() : [Overriding class]);
    CHECK_EQ(take_deaths(), 10 * BATCH);
  }
}

enum { OWNER_STORES, STRANGER_STORES, STORES_DONE };
static int store_phase;

static void store_nil_when_told(void* unused) {
  WAIT_UNTIL(SHARED_LOAD(store_phase) == STRANGER_STORES);
  objc_storeWeak(&weak_slot, nil);
  SHARED_STORE(store_phase, STORES_DONE);
}

// Two witnesses outlive their objects. A record that both racers had let go of would be reused
// under one of them, for the object of one of the next two.
static void store_against_a_stranger(void* four_witnesses) {
  id* witnesses = four_witnesses;
  id objects[2];
  Class cls = fresh_class();
  for (int i = 0; i < 2; i++) objc_initWeak(&witnesses[i], objects[i] = [cls new]);
  SHARED_STORE(store_phase, OWNER_STORES);
  TestThread* stranger = test_thread_start(store_nil_when_told, NULL);
  for (int i = 0; i < 100 * BATCH && SHARED_LOAD(store_phase) != STORES_DONE; i++) {
    objc_storeWeak(&weak_slot, objects[i % 2]);
    if (i == 50 * BATCH) SHARED_STORE(store_phase, STRANGER_STORES);
  }
  test_thread_join(stranger);
  objc_storeWeak(&weak_slot, nil);
  for (int i = 0; i < 2; i++) objc_release(objects[i]);
  for (int i = 0; i < 2; i++) objc_initWeak(&witnesses[2 + i], objects[i] = [cls new]);
  for (int i = 0; i < 2; i++) {
    id copy;
    objc_copyWeak(&copy, &witnesses[i]);
    CHECK(peek_weak(&copy) == nil);
    CHECK(peek_weak(&witnesses[2 + i]) == objects[i]);
  }
  for (int i = 0; i < 2; i++) objc_release(objects[i]);
}

TEST(racing_weak_stores_each_let_go_of_what_they_replaced) {
  // Kept to the end, so that each round has records that no stranger has touched.
  id witnesses[30][4];
  for (int round = 0; round < 30; round++) {
    run_on_thread(store_against_a_stranger, witnesses[round]);
    CHECK_EQ(take_deaths(), 4);
  }
  for (int i = 0; i < 30 * 4; i++) objc_destroyWeak(&witnesses[i / 4][i % 4]);
}

static void copy_and_call(void* block) {
  for (int i = 0; i < 10 * BATCH; i++) {
    void (^outer)(void) = Block_copy((void (^)(void))block);
    outer();
    Block_release(outer);
  }
}

TEST(blocks_and_their_variables_are_counted_from_any_thread) {
  Tracked* object = [Tracked new];
  __block int calls = 0;
  void (^block)(void) = Block_copy(^{
    void (^inner)(void) = Block_copy(^{
      SHARED_ADD(calls, 1 + object->value);
    });
    inner();
    Block_release(inner);
  });
  objc_release(object);
  TestThread* other = test_thread_start(copy_and_call, block);
  copy_and_call(block);
  test_thread_join(other);
  CHECK_EQ(calls, 20 * BATCH);
  CHECK_EQ(take_deaths(), 0);
  Block_release(block);
  CHECK_EQ(take_deaths(), 1);
}

// More than there are seats for owners.
enum { CROWD = sizeof(void*) == 8 ? 1040 : 80 };
static id made_by_crowd[CROWD];
static int arrived;

static void make_and_wait(void* place) {
  *(id*)place = objc_retain([Tracked new]);
  SHARED_ADD(arrived, 1);
  @synchronized([Tracked class]) {
    objc_release(*(id*)place);
  }
}

TEST(more_threads_than_seats) {
  static TestThread* crowd[CROWD];
  @synchronized([Tracked class]) {
    for (int i = 0; i < CROWD; i++) crowd[i] = test_thread_start(make_and_wait, &made_by_crowd[i]);
    WAIT_UNTIL(SHARED_LOAD(arrived) == CROWD);
    for (int i = 0; i < CROWD; i += 13) {
      CHECK_EQ(count_of(objc_retain(made_by_crowd[i])), 3);
      objc_release(made_by_crowd[i]);
    }
  }
  for (int i = 0; i < CROWD; i++) test_thread_join(crowd[i]);
  CHECK_EQ(take_deaths(), 0);
  for (int i = 0; i < CROWD; i++) objc_release(made_by_crowd[i]);
  CHECK_EQ(take_deaths(), CROWD);
}
