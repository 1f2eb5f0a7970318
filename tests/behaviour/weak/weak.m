// The operations on weak references.
#include <objc/hooks.h>
#include <stdlib.h>

#include "overriding.h"

TEST(store_load_and_clear) {
  id first = [Tracked new], second = [Tracked new];
  id slot = (id)(uintptr_t)0xbad0, zeroed = nil;
  CHECK(objc_initWeak(&slot, first) == first);
  CHECK(objc_storeWeak(&zeroed, first) == first);
  CHECK(objc_storeWeak(&zeroed, first) == first);
  CHECK_EQ(count_of(first), 1);
  @autoreleasepool {
    CHECK(objc_loadWeak(&slot) == first);
    CHECK_EQ(count_of(first), 2);
  }
  CHECK(objc_storeWeakOrNil(&slot, second) == second);
  objc_release(first);
  CHECK(peek_weak(&zeroed) == nil && peek_weak(&slot) == second);
  CHECK(objc_storeWeak(&slot, nil) == nil && peek_weak(&slot) == nil);
  objc_release(second);
  objc_destroyWeak(&zeroed);
  CHECK_EQ(take_deaths(), 2);
}

TEST(copy_and_move) {
  id values[] = {[Tracked new], [Tracked class], small_object(3), nil};
  for (int i = 0; i < 4; i++) {
    id source, copy, moved;
    objc_initWeakOrNil(&source, values[i]);
    objc_copyWeak(&copy, &source);
    objc_moveWeak(&moved, &source);
    CHECK(peek_weak(&source) == nil);
    objc_destroyWeak(&source);
    CHECK(peek_weak(&copy) == values[i] && peek_weak(&moved) == values[i]);
    objc_destroyWeak(&copy);
    objc_release(values[i]);
    CHECK(peek_weak(&moved) == (i == 0 ? nil : values[i]));
    objc_destroyWeak(&moved);
  }
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_new_object_at_the_same_address_is_another_object) {
  enum { COUNT = 2000 };
  static id slots[COUNT];
  for (int i = 0; i < COUNT; i++) {
    id object = [Tracked new];
    objc_initWeak(&slots[i], object);
    CHECK(peek_weak(&slots[i]) == object);
    if (i > 0) CHECK(peek_weak(&slots[i - 1]) == nil && peek_weak(&slots[i / 2]) == nil);
    objc_release(object);
  }
  for (int i = 0; i < COUNT; i++) objc_destroyWeak(&slots[i]);
  CHECK_EQ(take_deaths(), COUNT);
}

TEST(a_slot_may_be_moved_or_overwritten_and_is_never_written_behind_its_owner) {
  id object = [Tracked new];
  id old_place, overwritten;
  objc_initWeak(&old_place, object);
  objc_initWeak(&overwritten, object);
  id* new_place = malloc(sizeof(id));
  id bits = *new_place = old_place;
  old_place = overwritten = small_object(9);
  CHECK(peek_weak(new_place) == object);
  objc_release(object);
  CHECK(old_place == small_object(9) && overwritten == small_object(9) && *new_place == bits);
  CHECK(peek_weak(new_place) == nil);
  objc_destroyWeak(new_place);
  free(new_place);
  CHECK_EQ(take_deaths(), 1);
}

static id earlier;

static void refer_to_self(id self) {
  id slot;
  CHECK(peek_weak(&earlier) == nil);
  CHECK(objc_initWeak(&slot, self) == nil && objc_initWeakOrNil(&slot, self) == nil);
  CHECK(objc_storeWeak(&slot, self) == nil && objc_storeWeakOrNil(&slot, self) == nil);
  CHECK(peek_weak(&slot) == nil);
  CHECK(objc_delete_weak_refs(self) && objc_delete_weak_refs(self));
}

TEST(references_to_a_dying_object_are_nil) {
  for (int i = 0; i < 4; i++) {
    Tracked* object = [tracked_or_overriding(i % 2) new];
    object->on_dealloc = refer_to_self;
    if (i >= 2) objc_storeWeak(&earlier, object);
    objc_release(object);
  }
  CHECK_EQ(take_deaths(), 4);
}

TEST(a_live_object_keeps_its_references) {
  id object = [Tracked new];
  objc_storeWeak(&earlier, object);
  CHECK(!objc_delete_weak_refs(object));
  CHECK(peek_weak(&earlier) == object);
  object_dispose(object);
  CHECK(peek_weak(&earlier) == nil);
}

static void use_weak_references(id self) {
  id slot;
  CHECK(objc_initWeak(&slot, self) == self);
  objc_destroyWeak(&slot);
}

static void throw_from_retain(id self) { @throw [Tracked class]; }

TEST(a_load_sends_an_overriding_retain_which_may_reenter_or_throw) {
  Overriding* object = [Overriding new];
  objc_storeWeak(&earlier, object);
  object->on_retain = use_weak_references;
  forget_calls();
  CHECK(peek_weak(&earlier) == object);
  CHECK_EQ(retains, 1);
  object->on_retain = throw_from_retain;
  @try {
    peek_weak(&earlier);
    CHECK(false);
  } @catch (id exception) {
    objc_release(object);
  }
  CHECK_EQ(take_deaths(), 1);
}

// Keeps its own count and has no word before it.
__attribute__((objc_root_class))
@interface SelfCounted {
 @public
  Class isa;
  int references;
}
@end

@implementation SelfCounted
- (id)retain {
  references++;
  return self;
}
- (void)release {
  references--;
}
@end

static id unless_dying(id object) { return ((SelfCounted*)object)->references ? object : nil; }

TEST(the_hook_speaks_for_an_object_that_counts_for_itself) {
  _objc_weak_load = unless_dying;
  SelfCounted* object = calloc(1, class_getInstanceSize(objc_lookUpClass("SelfCounted")));
  object_setClass(object, objc_lookUpClass("SelfCounted"));
  object->references = 1;
  objc_storeWeak(&earlier, object);
  CHECK(objc_loadWeakRetained(&earlier) == object);
  CHECK_EQ(object->references, 2);
  object->references = 0;
  CHECK(peek_weak(&earlier) == nil);
  CHECK(objc_delete_weak_refs(object));
  free(object);
  _objc_weak_load = NULL;
  CHECK(peek_weak(&earlier) == nil);
}

static id replaced_slot;
static int replacing_is_over;

static void replace_then_release(void* first) {
  id current = first;
  for (int i = 0; i < 100000; i++) {
    id next = [BatonObject new];
    objc_storeWeak(&replaced_slot, next);
    objc_release(current);
    current = next;
  }
  SHARED_STORE(replacing_is_over, 1);
  WAIT_UNTIL(SHARED_LOAD(replacing_is_over) == 2);
  objc_release(current);
}

TEST(a_variable_that_only_ever_holds_live_objects_never_reads_as_nil) {
  id first = [BatonObject new];
  objc_initWeak(&replaced_slot, first);
  TestThread* thread = test_thread_start(replace_then_release, first);
  while (!SHARED_LOAD(replacing_is_over)) CHECK(peek_weak(&replaced_slot));
  SHARED_STORE(replacing_is_over, 2);
  test_thread_join(thread);
  objc_destroyWeak(&replaced_slot);
}

static id inner_slot, outer_slot;
static bool is_loading_inner;

@interface Nosy : Tracked
@end
@implementation Nosy
- (id)retain {
  id result = [super retain];
  if (!is_loading_inner) {
    is_loading_inner = true;
    CHECK(peek_weak(&inner_slot));
    is_loading_inner = false;
  }
  return result;
}
@end

static int has_loaded;

static void load_until_nil(void* unused) {
  for (Nosy* loaded; (loaded = objc_loadWeakRetained(&outer_slot));) {
    CHECK(count_of(loaded) > 0);
    objc_release(loaded);
    SHARED_STORE(has_loaded, 1);
  }
}

TEST(a_retain_override_that_loads_a_weak_variable_revives_nothing) {
  id inner = [Nosy new];
  objc_initWeak(&inner_slot, inner);
  take_deaths();
  for (int round = 0; round < 200; round++) {
    id outer = [Nosy new];
    objc_storeWeak(&outer_slot, outer);
    SHARED_STORE(has_loaded, 0);
    TestThread* thread = test_thread_start(load_until_nil, NULL);
    WAIT_UNTIL(SHARED_LOAD(has_loaded));
    objc_release(outer);
    test_thread_join(thread);
    CHECK_EQ(take_deaths(), 1);
  }
  objc_release(inner);
  take_deaths();
}
