// The report of live objects and retain cycles at exit.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <stdlib.h>

#include "check.h"

@interface Node : BatonObject {
 @public
  id next;
  id spares[3];
  __weak id observer;
  __unsafe_unretained id borrowed;
  void (^action)(void);
}
@end

@implementation Node
@end

@interface Parent : Node
@end

@implementation Parent
@end

@interface Child : BatonObject {
 @public
  id parent;
}
@end

@implementation Child
@end

// Opaque, or the optimiser would drop the counts that these tests lose on purpose.
static void* volatile escaped;
static void leak(id object) { escaped = (__bridge_retained void*)object; }

static void autorelease(id object) {
  void* (*volatile function)(void*) = (void* (*)(void*))objc_autorelease;
  function((__bridge_retained void*)object);
}

OUTPUT_TEST(nothing, "LEAKS: 0 objects alive at exit") {
  Node* node = [Node new];
  node->next = [Child new];
  __weak Node* weak = node;
  node->action = ^{
    [weak self];
  };
}

OUTPUT_TEST(by_class, "LEAKS: 4 objects alive at exit:[^0-9]*3 Node[^0-9]*1 Child") {
  leak([Child new]);
  for (int i = 0; i < 3; i++) leak([Node new]);
}

OUTPUT_TEST(cycles_of_one_shape,
            "retain cycles:[^0-9]*20 Child.parent -> Parent.next -> Child[^>]*$") {
  for (int i = 0; i < 20; i++) {
    Parent* parent = [Parent new];
    Child* child = [Child new];
    parent->next = child;
    child->parent = parent;
  }
}

OUTPUT_TEST(cycle_through_array, " 1 Node.spares -> Node") {
  Node* node = [Node new];
  node->spares[2] = node;
}

OUTPUT_TEST(cycle_through_block, " 1 Node.action -> _NSConcreteMallocBlock..capture. -> Node") {
  Node* node = [Node new];
  id captured = node;
  node->action = ^{
    [captured self];
  };
}

OUTPUT_TEST(no_cycle_through_weak_or_unsafe, "LEAKS: 2 objects alive at exit:[^>]*$") {
  Node* node = [Node new];
  __weak Node* weak = node;
  node->observer = node;
  node->borrowed = node;
  node->action = ^{
    [weak self];
  };
  leak(node);
}

OUTPUT_TEST(long_cycle, "100000 Node.* 1 Node.next -> .*99992 more. -> Node") {
  Node* first = [Node new];
  Node* last = first;
  for (int i = 1; i < 100000; i++) last = last->next = [Node new];
  last->next = first;
}

OUTPUT_TEST(
    waiting_in_pool,
    "1 object alive at exit:[^0-9]*1 Parent.*2 objects waiting[^0-9]*1 Child[^0-9]*1 Node") {
  objc_autoreleasePoolPush();
  Node* node = [Node new];
  node->next = [Child new];
  autorelease(node);
  Parent* over_retained = [Parent new];
  autorelease(over_retained);
  leak(over_retained);
}

static Node* global;
static void clear_global(void) { global = nil; }

OUTPUT_TEST(after_exit_handlers, "LEAKS: 0 objects alive at exit") {
  global = [Node new];
  atexit(clear_global);
}

static int rounds;

static void churn(void* unused) {
  for (;;) {
    Node* node = [Node new];
    node->next = [Child new];
    SHARED_ADD(rounds, 1);
  }
}

// Windows kills the thread first, perhaps while it holds the lock.
OUTPUT_TEST(while_another_thread_runs, " 1 Parent|no report: another thread has kept a lock") {
  leak([Parent new]);
  test_thread_start(churn, NULL);
  WAIT_UNTIL(SHARED_LOAD(rounds) > 100);
}
