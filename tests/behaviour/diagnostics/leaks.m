// The report of leaks and retain cycles at exit.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

@interface Node : BatonObject {
 @public
  id next;
  id spares[3];
  __weak id observer;
  __unsafe_unretained id borrowed;
  void (^action)(void);
  struct {
    int before;
    id object;
  } record;
  void** buffer;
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

@interface Careless : BatonObject
@end

// Opaque, or the optimiser would drop the counts that these tests lose on purpose.
static void* volatile escaped;
static void leak(id object) {
  escaped = (__bridge_retained void*)object;
  escaped = NULL;
}

@implementation Careless
+ (void)initialize {
  leak([Child new]);
}
@end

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

OUTPUT_TEST(by_class,
            "LEAKS: 4 objects alive at exit that nothing reaches:[^0-9]*3 Node[^0-9]*1 Child") {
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

OUTPUT_TEST(cycle_through_block_variable,
            " 1 Node.action -> .* -> .__block variable...value. -> Node") {
  Node* node = [Node new];
  __block id variable = node;
  node->action = ^{
    variable = nil;
  };
}

OUTPUT_TEST(cycle_through_association, " 1 Child.parent -> Node..association. -> Child[^(]*$") {
  Node* node = [Node new];
  Child* child = [Child new];
  child->parent = node;
  objc_setAssociatedObject(node, @selector(self), child, OBJC_ASSOCIATION_RETAIN);
}

OUTPUT_TEST(cycle_through_structure, " 1 Node.record -> Node .inferred.") {
  Node* node = [Node new];
  node->record.object = node;
}

OUTPUT_TEST(cycle_through_malloc_blocks, " 1 Node.buffer -> Node .inferred.") {
  SKIP_UNLESS(FOLLOWS_MALLOC, "POSIX cannot tell a malloc block");
  Node* node = [Node new];
  void** inner = calloc(8, sizeof(void*));
  inner[5] = (__bridge_retained void*)node;
  node->buffer = calloc(4, sizeof(void*));
  node->buffer[2] = inner;
}

OUTPUT_TEST(freed_memory_holds_nothing, "LEAKS: 1 object alive") {
  void* volatile* volatile freed = malloc(50 * sizeof(void*));
  freed[30] = (__bridge_retained void*)[Node new];
  free((void*)freed);
}

OUTPUT_TEST(a_monitor_holds_nothing, "LEAKS: 1 object alive") {
  Node* node = [Node new];
  @synchronized(node) {
    leak(node);
  }
}

OUTPUT_TEST(wild_pointers_are_not_read, "LEAKS: 200 objects alive") {
  uint64_t seed = 1;
  for (int i = 0; i < 200; i++) {
    Node* node = [Node new];
    const uintptr_t near =
        (uintptr_t)(__bridge void*)node + test_random(&seed) % 4096 * (uintptr_t)4096 + 8;
    node->buffer = (void**)(i % 2 ? near : (uintptr_t)test_random(&seed) << (4 + i % 12));
    leak(node);
  }
}

OUTPUT_TEST(what_looks_like_a_header_is_not_believed, "LEAKS: 1 object alive") {
  enum { WORDS = 1 << 14 };
  uint64_t seed = 1;
  uint32_t* noise = calloc(WORDS, sizeof *noise);
  Node* node = [Node new];
  node->buffer = calloc(WORDS / 4, sizeof(void*));
  for (int i = 0; i < WORDS; i++) noise[i] = test_random(&seed) | 1;
#ifdef _WIN32
  // Real headers, some of which say that a free block comes before them.
  char* volatile blocks[100];
  for (int i = 0; i < 100; i++) blocks[i] = malloc(100);
  for (int i = 0; i < 100; i += 2) free(blocks[i]);
  memset(noise, 0, 100 * sizeof(uint32_t[64]));
  for (int i = 1; i < 100; i += 2) memcpy(&noise[64 * i - 2], blocks[i] - 8, 8);
#endif
  for (size_t i = 0; i < WORDS / 4; i++) node->buffer[i] = &noise[4 * i];
  leak(node);
}

OUTPUT_TEST(no_cycle_through_weak_or_unsafe,
            "LEAKS: 2 objects alive at exit that nothing reaches:[^>]*$") {
  Node* node = [Node new];
  __weak Node* weak = node;
  node->observer = node;
  node->borrowed = node;
  node->action = ^{
    [weak self];
  };
  leak(node);
}

OUTPUT_TEST(long_cycle, "1000000 Node.* 1 Node.next -> .*999992 more. -> Node") {
  Node* first = [Node new];
  Node* last = first;
  for (int i = 1; i < 1000000; i++) last = last->next = [Node new];
  last->next = first;
}

OUTPUT_TEST(waiting_in_pool,
            "LEAKS: 0 objects alive.*2 objects waiting[^0-9]*1 Child[^0-9]*1 Node") {
  objc_autoreleasePoolPush();
  Node* node = [Node new];
  node->next = [Child new];
  autorelease(node);
}

OUTPUT_TEST(lost_by_initialize, "LEAKS: 0 objects alive.*such as .initialize, left 1 behind") {
  [Careless self];
}

static Node* volatile global;
static void clear_global(void) { global = nil; }

OUTPUT_TEST(held_by_a_global, "LEAKS: 0 objects alive[^>]*globals still hold 2, and stacks 0") {
  Node* node = [Node new];
  node->next = node;
  node->spares[0] = [Child new];
  global = node;
}

static int is_holding;

static void hold(void* unused) {
  __attribute__((objc_precise_lifetime)) Node* volatile node = [Node new];
  SHARED_STORE(is_holding, 1);
  while (node) test_sleep_ms(1000);
}

OUTPUT_TEST(held_by_a_stack, "LEAKS: 0 objects alive.*globals still hold 0, and stacks 1") {
#ifdef _WIN32
  SKIP_UNLESS(false, "Windows ends the other threads before the report");
#endif
  test_thread_start(hold, NULL);
  WAIT_UNTIL(SHARED_LOAD(is_holding));
}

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
