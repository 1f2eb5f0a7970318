// Weak references, associations, locks, own methods and class changes, in every combination and on
// every kind of object.
#include <Block.h>
#include <objc/objc-sync.h>
#include <stdlib.h>

#include "answers.h"
#include "overriding.h"

enum { WEAK = 1, ASSOCIATED = 2, LOCKED = 4, OWN_METHOD = 8, NEW_CLASS = 16, ALL = 31 };

static char key;

static int seven(id self, SEL selector) { return 7; }

static void check_lock_is_taken(void* object) { CHECK(!objc_sync_try_enter(object)); }

// Gives the object `features`, ends it with `end`, and checks that they all went with it.
static void exercise(id object, int features, Class new_class, void (*end)(id)) {
  id weak = nil, value = [Tracked new], weak_value;
  objc_initWeak(&weak_value, value);
  SEL selector = sel_registerName("seven");
  if (features & WEAK) objc_storeWeak(&weak, object);
  if (features & ASSOCIATED) {
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  }
  objc_release(value);
  if (features & LOCKED) objc_sync_enter(object);
  if (features & OWN_METHOD) CHECK(object_addMethod_np(object, selector, (IMP)seven, NULL));
  if (features & NEW_CLASS) {
    Class old = object_getClass(object);
    CHECK(object_setClass(object, new_class) == old && object_getClass(object) == new_class);
  }

  CHECK(peek_weak(&weak) == (features & WEAK ? object : nil));
  CHECK(objc_getAssociatedObject(object, &key) == (features & ASSOCIATED ? value : nil));
  if (features & OWN_METHOD) CHECK_EQ(ask(object, selector), 7);
  if (features & LOCKED) {
    if (features == LOCKED || features == ALL) run_on_thread(check_lock_is_taken, object);
    CHECK_EQ(objc_sync_exit(object), OBJC_SYNC_SUCCESS);
  }

  end(object);
  CHECK(peek_weak(&weak_value) == nil);
  if (end != objc_removeAssociatedObjects) CHECK(peek_weak(&weak) == nil);
  objc_destroyWeak(&weak);
  objc_destroyWeak(&weak_value);
}

static void dispose(id object) { object_dispose(object); }
static void dispose_class(id cls) { objc_disposeClassPair(cls); }

TEST(instances) {
  Class classes[] = {[Tracked class], [Overriding class]};
  for (int i = 0; i < 4; i++) {
    for (int features = 0; features <= ALL; features++) {
      exercise(class_createInstance(classes[i % 2], 16), features, classes[i / 2], objc_release);
      CHECK_EQ(take_deaths(), 2);
      exercise(class_createInstance(classes[i % 2], 16), features, classes[i / 2], dispose);
      CHECK_EQ(take_deaths(), 1);
    }
  }
}

TEST(instances_in_the_callers_memory) {
  Class cls = make_subclass([Tracked class], "Placed");
  Class other = make_subclass([Tracked class], "PlacedToo");
  for (int features = 0; features <= ALL; features++) {
    exercise(objc_constructInstance(cls, calloc(1, 64)), features, other, objc_release);
    CHECK_EQ(take_deaths(), 2);
  }
}

TEST(heap_blocks) {
  for (int features = 0; features < NEW_CLASS; features++) {
    id captured = [Tracked new];
    id block = (id)Block_copy(^{
      [captured self];
    });
    objc_release(captured);
    exercise(block, features, Nil, objc_release);
    CHECK_EQ(take_deaths(), 2);
  }
}

TEST(classes_that_are_disposed_of) {
  for (int features = 0; features < NEW_CLASS; features++) {
    exercise(make_subclass([Tracked class], "Passing"), features, Nil, dispose_class);
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(objects_that_never_die) {
  id objects[] = {[Tracked class], object_getClass([Tracked class]), small_object(5), (id) ^ {}};
  for (int i = 0; i < 4; i++) {
    for (int features = 0; features < OWN_METHOD; features++) {
      exercise(objects[i], features, Nil, objc_removeAssociatedObjects);
      CHECK_EQ(take_deaths(), 1);
    }
  }
}

static void use_everything_at_exit(void) {
  @autoreleasepool {
    exercise([Tracked new], ALL & ~LOCKED, [Tracked class], objc_release);
  }
  CHECK_EQ(take_deaths(), 2);
}

TEST(after_main_has_returned) { CHECK_EQ(atexit(use_everything_at_exit), 0); }
