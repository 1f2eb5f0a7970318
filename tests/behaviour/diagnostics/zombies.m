// Each way of using a dead object is reported, and correct programs run as before.
#include <Block.h>
#include <objc/BatonObject.h>
#include <objc/hooks.h>
#include <objc/objc-arc.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int deaths;

@interface Widget : BatonObject
- (int)size;
@end

@implementation Widget
- (int)size {
  return 7;
}
- (void)dealloc {
  SHARED_ADD(deaths, 1);
  [super dealloc];
}
@end

@interface SelfCounted : Widget
@end

@implementation SelfCounted
- (oneway void)release {
  [self dealloc];
}
@end

// Stands in for the way in which GNUstep's Foundation makes zombies.
__attribute__((objc_root_class))
@interface NSZombie {
  Class isa;
}
@end

@implementation NSZombie
@end

@interface FoundationObject : Widget
@end

@implementation FoundationObject
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
  object_setClass(self, objc_lookUpClass("NSZombie"));
}
@end

// Its method is in the cache by the time that it dies.
static id dead(Class cls) {
  Widget* widget = [cls new];
  CHECK_EQ([widget size], 7);
  [widget release];
  return widget;
}

typedef struct {
  long words[8];
} Large;

static id dead_block(id block) {
  id copy = Block_copy(block);
  Block_release(copy);
  return copy;
}

FATAL_TEST(message, "-.Widget size.: message sent to deallocated.*#0.*final release was at.*#0") {
  [dead([Widget class]) size];
}

FATAL_TEST(retain, "-.Widget retain.: message sent to deallocated.*final release") {
  objc_retain(dead([Widget class]));
}

FATAL_TEST(release, "-.Widget release.: message sent to deallocated.*final release") {
  objc_release(dead([Widget class]));
}

FATAL_TEST(autorelease, "-.Widget autorelease.: message sent to deallocated.*final release") {
  objc_autorelease(dead([Widget class]));
}

FATAL_TEST(root_class_release, "-.Widget release.: message sent to deallocated") {
  objc_release_fast_np(dead([Widget class]));
}

FATAL_TEST(second_disposal, "-.Widget dealloc.: message sent to deallocated") {
  object_dispose(dead([Widget class]));
}

FATAL_TEST(release_by_pool, "-.Widget release.: message sent to deallocated") {
  void* pool = objc_autoreleasePoolPush();
  objc_release(objc_autorelease([Widget new]));
  objc_autoreleasePoolPop(pool);
}

FATAL_TEST(weak_store, "weak reference to deallocated instance [^ ]+ of class Widget.*final") {
  id slot = nil;
  Widget* widget = [Widget new];
  objc_storeWeak(&slot, widget);
  [widget release];
  objc_storeWeak(&slot, widget);
}

FATAL_TEST(own_counting, "-.SelfCounted size.: message sent to deallocated.*final release") {
  [dead([SelfCounted class]) size];
}

FATAL_TEST(disposed_class, "-.Passing size.: message sent to deallocated") {
  Class cls = objc_allocateClassPair([Widget class], "Passing", 0);
  objc_registerClassPair(cls);
  id object = dead(cls);
  objc_disposeClassPair(cls);
  [object size];
}

FATAL_TEST(block_release, "-._NSConcreteMallocBlock release.: message sent to deallocated") {
  int captured = deaths;
  _Block_release(dead_block(^{
    return captured;
  }));
}

FATAL_TEST(block_call, "call of deallocated block.*final release") {
  int captured = deaths;
  ((int (^)(void))dead_block(^{
    return captured;
  }))();
}

FATAL_TEST(block_call_returning_struct, "call of deallocated block.*final release") {
  Large captured = {{deaths}};
  ((Large(^)(void))dead_block(^{
    return captured;
  }))();
}

static int log_forwarded(id receiver, SEL selector) {
  fprintf(stderr, "Foundation got %s\n", sel_getName(selector));
  return 0;
}

static IMP forward_to_log(id receiver, SEL selector) { return (IMP)log_forwarded; }

OUTPUT_TEST(foundation_zombie,
            "-.FoundationObject size.: message.*final release.*got size..?Foundation got size") {
  __objc_msg_forward2 = forward_to_log;
  id object = dead([FoundationObject class]);
  [object size];
  [object size];
}

TEST(a_dead_object_keeps_its_memory_and_drops_its_references) {
  id slot = nil;
  Widget* widget = [Widget new];
  objc_storeWeak(&slot, widget);
  Widget* attached = [Widget new];
  objc_setAssociatedObject(widget, &slot, attached, OBJC_ASSOCIATION_RETAIN);
  [attached release];
  const int before = deaths;
  [widget release];
  CHECK_EQ(deaths, before + 2);
  CHECK(objc_loadWeakRetained(&slot) == nil);
  CHECK_STR(object_getClassName(widget), "_NSZombie_Widget");
  CHECK(dead([Widget class]) != widget);
}

static void kill_widgets(void* unused) {
  for (int i = 0; i < 500; i++) dead([Widget class]);
}

TEST(threads_make_zombies_at_once) {
  const int before = deaths;
  TestThread* other = test_thread_start(kill_widgets, NULL);
  kill_widgets(NULL);
  test_thread_join(other);
  CHECK_EQ(deaths, before + 1000);
}
