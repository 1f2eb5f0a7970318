// Blocks and __block variables that several threads reach at once.
#include <Block.h>
#include <Block_private.h>

#include "tracked.h"

namespace {

// A cache that does not own its entry, which takes itself out as it dies.
struct {
  int lock;
  id entry;
  int stop;
} cache;

struct CacheLock {
  CacheLock() { WAIT_UNTIL(!__atomic_exchange_n(&cache.lock, 1, __ATOMIC_ACQUIRE)); }
  ~CacheLock() { __atomic_store_n(&cache.lock, 0, __ATOMIC_RELEASE); }
};

void leave_cache(id) {
  const CacheLock lock;
  cache.entry = nil;
}

struct Kind {
  id (*make)();
  bool (*try_retain)(id entry);
};

constexpr Kind blocks{[]() -> id {
                        Tracked* captured = new_dying_with(leave_cache);
                        id block = Block_copy(^{
                          return captured->value;
                        });
                        objc_release(captured);
                        return block;
                      },
                      [](id block) { return _Block_tryRetain(block); }};

constexpr Kind objects{[]() -> id { return new_dying_with(leave_cache); },
                       [](id object) { return count_of(objc_retain_fast_np(object)) > 0; }};

void spin(int steps) {
  for (volatile int step = 0; step < steps; step = step + 1) {
  }
}

void take_from_cache(void* argument) {
  const Kind& kind = *static_cast<const Kind*>(argument);
  for (int turn = 0; !SHARED_LOAD(cache.stop); turn++) {
    id taken = nil;
    {
      const CacheLock lock;
      if (cache.entry && kind.try_retain(cache.entry)) {
        taken = cache.entry;
        cache.entry = nil;
        spin(20);
        CHECK(count_of(taken) > 0);
      }
    }
    objc_release(taken);
    if (turn % 256 == 0) test_yield();
  }
}

void race_last_releases(const Kind& kind) {
  cache.stop = 0;
  TestThread* taker = test_thread_start(take_from_cache, const_cast<Kind*>(&kind));
  for (int round = 0; round < 20000; round++) {
    id entry = kind.make();
    {
      const CacheLock lock;
      cache.entry = entry;
    }
    spin(round % 128);
    objc_release(entry);
    WAIT_UNTIL(take_deaths() == 1);
  }
  SHARED_STORE(cache.stop, 1);
  test_thread_join(taker);
}

}  // namespace

TEST(a_block_that_try_retain_accepts_stays_alive) { race_last_releases(blocks); }

TEST(so_does_an_object_whose_count_a_retain_raised) { race_last_releases(objects); }

namespace {

int copies_made;
void (^while_copying)();

struct Slow {
  int value = 0;
  Slow() = default;
  Slow(const Slow& other) : value(other.value) {
    SHARED_ADD(copies_made, 1);
    test_sleep_ms(20);
    if (void (^action)() = while_copying) {
      while_copying = nullptr;
      action();
    }
  }
};

void copy_in_place(void* block) {
  *static_cast<void**>(block) = _Block_copy(*static_cast<void**>(block));
}

void call_and_release(void* block) {
  reinterpret_cast<void (^)()>(block)();
  _Block_release(block);
}

}  // namespace

TEST(first_copies_on_several_threads_share_one_variable) {
  __block Slow shared;
  void (^add)() = ^{
    shared.value++;
  };
  void* copies[] = {(void*)add, (void*)add, (void*)add};
  TestThread* threads[3];
  copies_made = 0;
  for (int i = 0; i < 3; i++) threads[i] = test_thread_start(copy_in_place, &copies[i]);
  for (TestThread* thread : threads) test_thread_join(thread);
  for (void* copy : copies) call_and_release(copy);
  CHECK_EQ(shared.value, 3);
  CHECK_EQ(copies_made, 1);
}

TEST(a_copy_constructor_may_itself_copy_a_block_that_uses_the_variable) {
  __block Slow shared;
  void (^add)() = ^{
    shared.value++;
  };
  static void* inner;
  inner = (void*)add;
  while_copying = ^{
    copy_in_place(&inner);
  };
  call_and_release(_Block_copy(add));
  call_and_release(inner);
  CHECK_EQ(shared.value, 2);
}
