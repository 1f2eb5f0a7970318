// An object from an inlined getter has no count of its own until something might release it.
#include "inlining.h"
#include "tracked.h"

@interface Node : Tracked
@property (nonatomic, strong) Node* next;
@property (nonatomic, weak) Node* watched;
@property (atomic, strong) Node* guarded;
@end

@implementation Node
// Unlike a synthesized getter, this one hands its result off.
- (Node*)following {
  return _next;
}
- (Node*)unguarded {
  return _guarded;
}
- (Node*)fresh {
  return [Node new];
}
- (int)cut {
  _next = nil;
  return 0;
}
- (int)number {
  return value;
}
@end

// Its only owners are the nodes before it. The values count from 0.
static Node* new_list(int length) __attribute__((ns_returns_retained)) {
  Node* head = nil;
  while (length-- > 0) {
    Node* node = [Node new];
    node->value = length;
    node.next = head;
    head = node;
  }
  return head;
}

// Being pure, these two are no reason to retain.
__attribute__((pure, nothrow, noinline)) static size_t count_of(__unsafe_unretained id object) {
  return object_getRetainCount_np(object);
}
__attribute__((pure, nothrow, noinline)) static bool is_alive(__unsafe_unretained Node* node) {
  return SHARED_LOAD(deaths) == 0 && !node->dead;
}

static void cut_list(__unsafe_unretained Node* head) { head.next = nil; }
static void (*volatile unknown_cut)(__unsafe_unretained Node*) = cut_list;

// Runs `body` on lists of `length` nodes, with cold caches and then warm. All of them must die.
static void check_on_lists(bool (*body)(Node*), int length) {
  for (int round = 0; round < 3; round++) {
    @autoreleasepool {
      Node* head __attribute__((objc_precise_lifetime)) = new_list(length);
      CHECK(body(head));
    }
    CHECK_EQ(take_deaths(), length);
  }
}

HOT static size_t count_of_next(Node* head) { return count_of(head.next); }
HOT static size_t count_of_following(Node* head) { return count_of([head following]); }

// Without this, the rest could pass because nothing is borrowed.
TEST(a_getter_lends_its_object) {
  @autoreleasepool {
    Node* head __attribute__((objc_precise_lifetime)) = new_list(2);
    for (int i = 0; i < 3; i++) CHECK(count_of_next(head) + count_of_following(head) >= 2);
    CHECK_EQ(count_of_next(head) == 1, expects_inlining());
    CHECK_EQ(count_of_following(head) == 1, expects_inlining());
  }
  CHECK_EQ(take_deaths(), 2);
}

HOT static bool across_a_setter(Node* head) {
  Node* node = head.next;
  head.next = nil;
  return is_alive(node);
}
TEST(a_setter) { check_on_lists(across_a_setter, 2); }

HOT static bool across_an_inlined_method(Node* head) {
  Node* node = [head following];
  [head cut];
  return is_alive(node);
}
TEST(an_inlined_method_that_releases) { check_on_lists(across_an_inlined_method, 2); }

static volatile bool takes_branch;

HOT static bool across_an_unknown_call(Node* head) {
  Node* node = head.next;
  if (takes_branch) unknown_cut(head);
  return is_alive(node);
}
TEST(an_unknown_call_on_one_path) {
  for (int taken = 0; taken < 2; taken++) {
    takes_branch = taken;
    check_on_lists(across_an_unknown_call, 2);
  }
}

HOT static bool across_the_end_of_its_owner(Node* head) {
  Node* owner = head.next;
  head.next = nil;
  Node* node = owner.next;
  owner = nil;
  return SHARED_LOAD(deaths) <= 1 && !node->dead && count_of(node) >= 1;
}
TEST(the_release_of_its_owner) { check_on_lists(across_the_end_of_its_owner, 3); }

HOT static bool across_a_pool(Node* head) {
  Node* node;
  @autoreleasepool {
    __autoreleasing Node* owner = head.next;
    head.next = nil;
    node = owner.next;
  }
  return SHARED_LOAD(deaths) <= 1 && !node->dead && count_of(node) >= 1;
}
TEST(the_end_of_a_pool) { check_on_lists(across_a_pool, 3); }

HOT static bool across_a_guard(Node* head) {
  Node* node = head.next;
  const int number = [head number];
  return is_alive(node) && number == 0;
}
static int number_that_cuts(__unsafe_unretained Node* self, SEL selector) { return [self cut]; }

TEST(a_guard_that_fails) {
  check_on_lists(across_a_guard, 2);
  Method method = class_getInstanceMethod([Node class], @selector(number));
  const IMP original = method_setImplementation(method, (IMP)number_that_cuts);
  check_on_lists(across_a_guard, 2);
  method_setImplementation(method, original);
}

HOT static bool through_other_getters(Node* head) {
  head.watched = head.next;
  Node* weak = head.watched;
  head.next = nil;
  head.guarded = weak;
  weak = nil;
  Node* atomic = head.guarded;
  head.guarded = nil;
  return is_alive(atomic);
}
TEST(weak_and_atomic_getters) { check_on_lists(through_other_getters, 2); }

HOT static bool across_an_atomic_setter(Node* head) {
  head.guarded = head.next;
  head.next = nil;
  Node* node = [head unguarded];
  head.guarded = nil;
  return is_alive(node);
}
TEST(an_atomic_setter) { check_on_lists(across_an_atomic_setter, 2); }

HOT static bool is_fresh_alive(Node* head) { return is_alive([head fresh]); }

TEST(a_result_that_comes_with_its_count_is_released) {
  Node* head = new_list(1);
  for (int round = 0; round < 3; round++) {
    @autoreleasepool {
      CHECK(is_fresh_alive(head));
    }
    CHECK_EQ(take_deaths(), 1);
  }
  head = nil;
  CHECK_EQ(take_deaths(), 1);
}

static void cut_and_throw(__unsafe_unretained Node* head) {
  [head cut];
  @throw [Node class];
}
static void (*volatile unknown_throw)(__unsafe_unretained Node*) = cut_and_throw;

HOT static bool into_a_handler(Node* head) {
  Node* node = head.next;
  @try {
    unknown_throw(head);
  } @catch (...) {
    return is_alive(node);
  }
  return false;
}
TEST(an_exception_that_is_caught) { check_on_lists(into_a_handler, 2); }

static bool out_of_the_frame(Node* head) {
  @try {
    across_a_guard(head);
  } @catch (...) {
    return true;
  }
  return false;
}

TEST(an_exception_from_behind_a_guard) {
  Method method = class_getInstanceMethod([Node class], @selector(number));
  const IMP original = method_setImplementation(method, (IMP)cut_and_throw);
  check_on_lists(out_of_the_frame, 2);
  method_setImplementation(method, original);
}

enum { LENGTH = 10, SUM = LENGTH * (LENGTH - 1) / 2 };

HOT static bool walk(Node* head) {
  int sum = 0;
  for (Node* node = head; node; node = node.next) sum += [node number];
  return sum == SUM;
}
TEST(a_walk) { check_on_lists(walk, LENGTH); }

// From the cut on, only the variable keeps the rest of the list.
static int cut_at;

HOT static bool walk_and_cut(Node* head) {
  int sum = 0;
  for (Node* node = head.next; node; node = node.next) {
    if (node->value == cut_at) unknown_cut(head);
    if (node->dead || SHARED_LOAD(deaths) >= node->value) return false;
    sum += node->value;
  }
  return sum == SUM;
}
TEST(a_walk_that_loses_its_list) {
  for (cut_at = 0; cut_at < LENGTH; cut_at++) check_on_lists(walk_and_cut, LENGTH);
}

HOT static bool reverse(Node* head) {
  Node* reversed = nil;
  for (Node* node = head; node;) {
    Node* rest = node.next;
    node.next = reversed;
    reversed = node;
    node = rest;
  }
  return is_alive(reversed) && reversed->value == LENGTH - 1 && walk(reversed);
}
TEST(a_reversal) { check_on_lists(reverse, LENGTH); }

HOT static Node* find_last(Node* node) {
  for (Node* next; (next = node.next);) node = next;
  return node;
}
HOT static bool keep_the_last(Node* head) {
  Node* last = find_last(head);
  head.next = nil;
  return SHARED_LOAD(deaths) <= LENGTH - 2 && !last->dead && last->value == LENGTH - 1;
}
TEST(a_borrowed_object_that_is_returned) { check_on_lists(keep_the_last, LENGTH); }

static bool has_borrowed, was_cut;

static void cut_when_borrowed(void* head) {
  WAIT_UNTIL(SHARED_LOAD(has_borrowed));
  cut_list((__bridge Node*)head);
  SHARED_STORE(was_cut, true);
}

HOT static bool across_a_signal(Node* head) {
  Node* node = head.next;
  SHARED_STORE(has_borrowed, true);
  while (!SHARED_LOAD(was_cut)) {
  }
  return is_alive(node);
}

static bool with_a_cutting_thread(Node* head) {
  has_borrowed = was_cut = false;
  TestThread* cutter = test_thread_start(cut_when_borrowed, (__bridge void*)head);
  const bool survived = across_a_signal(head);
  test_thread_join(cutter);
  return survived;
}
TEST(an_atomic_store_that_lets_another_thread_release) { check_on_lists(with_a_cutting_thread, 2); }

static Node* kept;

HOT static bool across_a_strong_store(Node* head) {
  kept = head.next;
  head.next = nil;
  Node* node = kept.next;
  kept = nil;
  return SHARED_LOAD(deaths) <= 1 && !node->dead && count_of(node) >= 1;
}
TEST(a_strong_store) { check_on_lists(across_a_strong_store, 3); }

static Node* same_node(Node* node) { return node; }
static Node* (*volatile unknown_getter)(Node*) = same_node;

// The first result does not exist in its own call's landing pad, which the second shares.
HOT static bool after_a_call_that_may_throw(Node* head) {
  Node* node = nil;
  node = unknown_getter(head).guarded;
  return unknown_getter(node) == nil;
}
TEST(a_landing_pad) { check_on_lists(after_a_call_that_may_throw, 1); }
