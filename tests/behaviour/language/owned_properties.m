// An object's owner uses its atomic property without a lock, until strangers use it as well.
#include <stdio.h>

#include "tracked.h"

enum { ROUNDS = 60, STRANGERS = 2, TURNS = 300 };

@interface Cell : BatonObject
@property (atomic, retain) Tracked* content;
@end

@implementation Cell
@end

static void* cell;
static int births, finished;

// Hot, so that the plugin inlines the accessors.
__attribute__((hot, noinline)) static void get_and_set(Cell* holder, uint64_t* seed) {
  @autoreleasepool {
    Tracked* seen = holder.content;
    if (test_random(seed) % 2) {
      Tracked* fresh = [Tracked new];
      fresh->value = SHARED_ADD(births, 1);
      holder.content = fresh;
      [fresh release];
    }
    CHECK(seen && !seen->dead && seen->value > 0);
  }
}

// It never retains the cell, so that it is the accessor which ends the ownership.
static void be_stranger(void* seed) {
  WAIT_UNTIL(SHARED_LOAD(cell));
  for (int turn = 0; turn < TURNS; turn++) get_and_set(cell, seed);
  SHARED_ADD(finished, 1);
}

static void be_owner(void* cls) {
  uint64_t seed = (uint64_t)SHARED_LOAD(births);
  Cell* own = [(Class)cls new];
  @autoreleasepool {
    Tracked* first = [[Tracked new] autorelease];
    first->value = SHARED_ADD(births, 1);
    own.content = first;
  }
  for (int turn = 1; SHARED_LOAD(finished) < STRANGERS; turn++) {
    if (turn == 10) SHARED_STORE(cell, own);
    if (turn % TURNS == 0) test_yield();
    get_and_set(own, &seed);
  }
  own.content = nil;
  [own release];
}

TEST(strangers_arrive_while_the_owner_is_at_work) {
  uint64_t seeds[STRANGERS] = {1, 2};
  for (int round = 0; round < ROUNDS; round++) {
    cell = NULL;
    births = finished = 0;
    TestThread* strangers[STRANGERS];
    for (int i = 0; i < STRANGERS; i++) strangers[i] = test_thread_start(be_stranger, &seeds[i]);
    // A new class and a new thread, because the runtime learns which of them share their objects.
    const char name[] = {'C', (char)('a' + round / 26), (char)('a' + round % 26), '\0'};
    run_on_thread(be_owner, make_subclass([Cell class], name));
    for (int i = 0; i < STRANGERS; i++) test_thread_join(strangers[i]);
    CHECK_EQ(take_deaths(), births);
  }
}

// Unrelated to Moved, with the same layout, and never instantiated.
#define DEFINE_HOLDER(Name)            \
  @interface Name : BatonObject        \
  @property (atomic, retain) id value; \
  @end                                 \
  @implementation Name                 \
  @end
DEFINE_HOLDER(Moved)
DEFINE_HOLDER(Unrelated)

typedef struct {
  Moved* holder;
  Class other_class;
  int is_done;
  int values_made;
} Move;

static void replace_value(Move* move) {
  @autoreleasepool {
    Tracked* old = move->holder.value;
    CHECK(!old || !old->dead);
    Tracked* fresh = [Tracked new];
    SHARED_ADD(move->values_made, 1);
    move->holder.value = fresh;
    [fresh release];
  }
}

static void move_to_and_fro(void* argument) {
  Move* move = argument;
  for (int i = 0; i < 200; i++) {
    Class own = object_setClass(move->holder, move->other_class);
    replace_value(move);
    object_setClass(move->holder, own);
  }
  SHARED_STORE(move->is_done, 1);
}

static void own_what_is_moved(void* round) {
  char name[32];
  snprintf(name, sizeof name, "Moved%d", *(int*)round);
  Move move = {.holder = [make_subclass([Moved class], name) new]};
  snprintf(name, sizeof name, "Unrelated%d", *(int*)round);
  move.other_class = make_subclass([Unrelated class], name);
  TestThread* mover = test_thread_start(move_to_and_fro, &move);
  while (!SHARED_LOAD(move.is_done)) replace_value(&move);
  test_thread_join(mover);
  move.holder.value = nil;
  [move.holder release];
  CHECK_EQ(take_deaths(), move.values_made);
}

TEST(stay_atomic_while_their_holder_moves_to_an_unrelated_class) {
  for (int round = 0; round < 40; round++) run_on_thread(own_what_is_moved, &round);
}
