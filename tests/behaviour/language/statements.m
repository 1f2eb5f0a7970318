// @synchronized, fast enumeration, capabilities, and what is left of the garbage collector's API.
#include <objc/capabilities.h>
#include <objc/objc-auto.h>
#include <objc/objc-sync.h>

#include "tracked.h"

id objc_allocate_object(Class cls, int extra_bytes);
void objc_set_collection_ratio(size_t ratio);
void objc_set_collection_threshold(size_t threshold);

static void check_is_taken(void* object) { CHECK(!objc_sync_try_enter(object)); }

static void check_is_free(void* object) {
  CHECK(objc_sync_try_enter(object));
  CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
}

TEST(a_lock_is_recursive_and_left_by_a_throw) {
  id object = [Tracked new];
  @try {
    @synchronized(object) {
      @synchronized(object) {
        check_is_free(object);
      }
      run_on_thread(check_is_taken, object);
      @throw object;
    }
  } @catch (id exception) {
    run_on_thread(check_is_free, object);
  }
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

enum { MANY = 500 };

static void check_even_ones_are_taken(void* unused) {
  for (uintptr_t i = 0; i < MANY; i++) (i % 2 ? check_is_free : check_is_taken)(small_object(i));
}

TEST(each_object_has_its_own_lock) {
  for (uintptr_t i = 0; i < MANY; i++) CHECK_EQ(objc_sync_enter(small_object(i)), 0);
  for (uintptr_t i = 1; i < MANY; i += 2) CHECK_EQ(objc_sync_exit(small_object(i)), 0);
  run_on_thread(check_even_ones_are_taken, NULL);
  for (uintptr_t i = 0; i < MANY; i += 2) CHECK_EQ(objc_sync_exit(small_object(i)), 0);
}

static void lock_self(id self) {
  @synchronized(self) {
    run_on_thread(check_is_taken, self);
  }
}

TEST(a_dying_object_can_be_locked) {
  objc_release(new_dying_with(lock_self));
  CHECK_EQ(take_deaths(), 1);
}

static void add_under_lock(void* counter) {
  for (int i = 0; i < 5000; i++) {
    @synchronized((id)counter) {
      const int seen = ((Tracked*)counter)->value;
      if (i % 1000 == 0) test_sleep_ms(1);
      ((Tracked*)counter)->value = seen + 1;
    }
  }
}

TEST(a_lock_excludes) {
  Tracked* counter = [Tracked new];
  TestThread* others[3];
  for (int i = 0; i < 3; i++) others[i] = test_thread_start(add_under_lock, counter);
  add_under_lock(counter);
  for (int i = 0; i < 3; i++) test_thread_join(others[i]);
  CHECK_EQ(counter->value, 20000);
  objc_release(counter);
  CHECK_EQ(take_deaths(), 1);
}

static void check_cannot_exit(void* object) {
  CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
}

OUTPUT_TEST(an_unbalanced_exit, "this thread does not hold the lock") {
  check_cannot_exit([Tracked class]);
  @synchronized([Tracked class]) {
    run_on_thread(check_cannot_exit, [Tracked class]);
    run_on_thread(check_is_taken, [Tracked class]);
  }
  check_cannot_exit([Tracked class]);
}

typedef struct {
  unsigned long state;
  id* items;
  unsigned long* mutations;
  unsigned long extra[5];
} Enumeration;

@interface TwoItems : BatonObject {
 @public
  unsigned long mutations;
  id items[2];
}
@end

@implementation TwoItems
- (unsigned long)countByEnumeratingWithState:(Enumeration*)enumeration
                                     objects:(id*)buffer
                                       count:(unsigned long)size {
  enumeration->items = items;
  enumeration->mutations = &mutations;
  return enumeration->state++ ? 0 : 2;
}
@end

static id reported;
static void note_mutation(id collection) { reported = collection; }

static void mutate_while_enumerating(void) {
  TwoItems* collection = [TwoItems new];
  for (id item in collection) collection->mutations += item == nil;
  CHECK(reported == collection);
  objc_release(collection);
}

TEST(a_mutation_goes_to_the_handler) {
  objc_setEnumerationMutationHandler(note_mutation);
  mutate_while_enumerating();
}

FATAL_TEST(a_mutation_without_a_handler, "TwoItems .* was mutated while being enumerated") {
  mutate_while_enumerating();
}

TEST(capabilities) {
  CHECK(objc_test_capability(OBJC_CAP_ARC) && objc_test_capability(OBJC_ARC_AUTORELEASE_DEBUG));
  CHECK(!objc_test_capability(OBJC_CAP_GARBAGE_COLLECTION));
  CHECK(!objc_test_capability(-1) && !objc_test_capability(1000));
}

TEST(the_collector_collects_nothing) {
  id object = objc_allocate_object([Tracked class], 8);
  objc_startCollectorThread();
  objc_registerThreadWithCollector();
  objc_assertRegisteredThreadWithCollector();
  objc_finalizeOnMainThread([Tracked class]);
  objc_set_collection_ratio(1);
  objc_set_collection_threshold(1);
  objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
  objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
  objc_unregisterThreadWithCollector();
  CHECK(!objc_collectingEnabled() && !objc_collecting_enabled() && !objc_is_finalized(object));
  class_setIvarLayout([Tracked class], (const uint8_t*)"\1");
  class_setWeakIvarLayout([Tracked class], (const uint8_t*)"\1");
  CHECK(!class_getIvarLayout([Tracked class]) && !class_getWeakIvarLayout([Tracked class]));

  id slots[4] = {nil, nil, nil, nil}, copies[4];
  CHECK(objc_assign_strongCast(object, &slots[0]) == objc_assign_global(object, &slots[1]));
  CHECK(objc_assign_weak(object, &slots[2]) == objc_assign_ivar(object, (id)slots, 3 * sizeof(id)));
  CHECK(objc_memmove_collectable(copies, slots, sizeof slots) == copies);
  for (int i = 0; i < 4; i++) CHECK(objc_read_weak(&copies[i]) == object);

  BOOL (*swaps[])(id, id, volatile id*) = {objc_atomicCompareAndSwapPtr,
                                           objc_atomicCompareAndSwapPtrBarrier,
                                           objc_atomicCompareAndSwapGlobal,
                                           objc_atomicCompareAndSwapGlobalBarrier,
                                           objc_atomicCompareAndSwapInstanceVariable,
                                           objc_atomicCompareAndSwapInstanceVariableBarrier};
  for (int i = 0; i < 6; i++) {
    id slot = nil;
    CHECK(swaps[i](nil, object, &slot) && !swaps[i](nil, nil, &slot) && slot == object);
  }
  CHECK(count_of(object) == 1 && take_deaths() == 0);
  objc_release(object);
}
