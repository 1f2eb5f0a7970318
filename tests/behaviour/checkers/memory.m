// A memory checker sees every object's death, and nothing wrong in a clean program.
#include <Block.h>

#include "overriding.h"

static void use_everything(void* shared) {
  static char key;
  for (int i = 0; i < 20; i++) {
    @autoreleasepool {
      Tracked* object = [[tracked_or_overriding(i % 2) new] autorelease];
      id weak;
      objc_initWeak(&weak, object);
      objc_setAssociatedObject(objc_loadWeak(&weak), &key, shared, OBJC_ASSOCIATION_RETAIN);
      objc_destroyWeak(&weak);
      __block int calls = 0;
      void (^block)(void) = Block_copy(^{
        calls += 1 + object->value;
      });
      @synchronized(object) {
        block();
      }
      Block_release(block);
      CHECK_EQ(calls, 1);
    }
  }
}

TEST(a_clean_program) {
  id shared = [Tracked new];
  use_everything(shared);
  run_on_thread(use_everything, shared);
  objc_release(shared);
  CHECK_EQ(take_deaths(), 41);
}

// Its memory would be reused by now, if the runtime kept it.
static Tracked* dead_object(void) {
  Tracked* object = [Tracked new];
  objc_release(object);
  static id successor;
  successor = [Tracked new];
  CHECK(successor);
  return object;
}

FATAL_TEST(an_ivar_after_free, "heap-use-after-free") {
  SHARED_STORE(deaths, dead_object()->value);
}

FATAL_TEST(a_retain_after_free, "heap-use-after-free") { objc_retain(dead_object()); }

FATAL_TEST(a_cached_message_after_free, "heap-use-after-free") {
  [[[Tracked new] self] release];
  [dead_object() self];
}

FATAL_TEST(a_block_after_free, "heap-use-after-free") {
  const int captured = take_deaths();
  int (^block)(void) = Block_copy(^{
    return captured;
  });
  Block_release(block);
  SHARED_STORE(deaths, block());
}

FATAL_TEST(a_leak, "detected memory leaks") {
  for (int i = 0; i < 10; i++) [Tracked new];
}
