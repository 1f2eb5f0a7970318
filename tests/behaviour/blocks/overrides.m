// Stack blocks once a Foundation has given _NSBlock a -retain that copies.
#include <Block.h>

#include "keeping.h"
#include "tracked.h"

void objc_setProperty_nonatomic(id object, SEL selector, id value, ptrdiff_t offset);

static int copies;

static id copying_retain(id block, SEL selector) {
  copies++;
  return _Block_copy(block);
}

static id (*volatile retain)(id) = objc_retain;
static id (*volatile retain_autorelease)(id) = objc_retainAutorelease;
static id (*volatile claim)(id) = objc_retainAutoreleasedReturnValue;

static id keep_by_message(id block) { return [block retain]; }
static id keep_by_claim(id block) { return claim(block); }
static id keep_through_pool(id block) { return objc_retain(retain_autorelease(block)); }

// This convention lets a caller leave a value in the result's register across the call.
#if defined(__x86_64__) && !defined(_WIN32)
__attribute__((preserve_most))
#endif
__attribute__((noinline)) void
pause_briefly(void) {
  __asm__ volatile("");
}

static id keep_across_a_call(id block) {
  id kept = [block retain];
  pause_briefly();
  return kept;
}

static id keep_by_store(id block) {
  id slot = nil;
  objc_storeStrong(&slot, block);
  return slot;
}

static id keep_in_property(id block) {
  id slot = nil;
  objc_setProperty_nonatomic((id)&slot, NULL, block, 0);
  return slot;
}

static id keep_by_association(id block) {
  id holder = [BatonObject new];
  objc_setAssociatedObject(holder, &copies, block, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  id kept = objc_retain(objc_getAssociatedObject(holder, &copies));
  objc_release(holder);
  return kept;
}

static id keep_in_block(id block) {
  return Block_copy(^{
    return ((Reader)block)();
  });
}

// The block's frame is gone by the time it is called.
__attribute__((noinline)) static Reader make_and_keep(id (*keep)(id), int value) {
  Tracked* object = [Tracked new];
  object->value = value;
  Reader block = ^{
    return object->value;
  };
  Reader kept = keep(block);
  objc_release(object);
  CHECK(kept != block);
  return kept;
}

static void check_keeps(id (*keep)(id)) {
  Reader kept;
  @autoreleasepool {
    kept = make_and_keep(keep, 7);
  }
  CHECK_EQ(take_deaths(), 0);
  CHECK_EQ(kept(), 7);
  objc_release(kept);
  CHECK_EQ(take_deaths(), 1);
}

TEST(without_an_override_a_stack_block_keeps_its_pointer) {
  int captured = 1;
  id block = ^{
    return captured;
  };
  CHECK(retain(block) == block && keep_by_store(block) == block && claim(block) == block);
}

TEST(every_way_to_retain_gives_the_copy) {
  CHECK(
      class_addMethod(objc_lookUpClass("_NSBlock"), @selector(retain), (IMP)copying_retain, NULL));
  id (*ways[])(id) = {keep_by_message,  keep_by_claim,       keep_through_pool, keep_by_store,
                      keep_in_property, keep_by_association, keep_in_block,     keep_across_a_call};
  for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
    copies = 0;
    check_keeps(ways[i]);
    CHECK_EQ(copies, 1);
  }
}

#if !SEES_DROPPED_RESULTS
SKIPPED_TEST(dropped_copies, "this build cannot tell ARC's code from code that keeps the copy")
#else
TEST(passing_a_block_to_arc_code_leaks_nothing) {
  Tracked* object = [Tracked new];
  object->value = 2;
  CHECK_EQ(read_in_many_ways(^{
             return object->value;
           }),
           2 * READS_IN_MANY_WAYS);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_copy_that_nobody_would_get_is_not_made) {
  int captured = 1;
  copies = 0;
  retain(^{
    return captured;
  });
  retain(nil);
  CHECK_EQ(copies, 0);
}
#endif

static id retain_through_runtime(id block, SEL selector) { return retain(block); }

TEST(the_override_may_be_written_with_objc_retain) {
  class_replaceMethod(objc_lookUpClass("_NSBlock"), @selector(retain), (IMP)retain_through_runtime,
                      NULL);
  check_keeps(keep_by_message);
}
