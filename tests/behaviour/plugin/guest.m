// Code with all that the plugin makes, for check-guest to put through other tools.
#include <signal.h>
#include <sys/time.h>

#include "inlining.h"
#include "tracked.h"

@interface Shelf : Tracked
@property (nonatomic, strong) id item;
@property (nonatomic, weak) id watched;
@property (atomic, strong) id guarded;
@end

@implementation Shelf
- (int)countUnused {
  return value;
}
@end

static id make(void) { return [Tracked new]; }
static id (*volatile unknown_make)(void) = make;

static volatile sig_atomic_t ticks;
static void tick(int number) { ticks = ticks + 1; }

HOT static void restock(Shelf* shelf) {
  @autoreleasepool {
    shelf.item = unknown_make();
    shelf.watched = shelf.item;
    shelf.guarded = shelf.watched;
    CHECK(shelf.guarded == shelf.item);
    // The hand-off has left nothing in the pool.
    CHECK_EQ(pooled(), 0);
  }
}

// Each signal may abandon a restartable sequence, whose signature the kernel then checks.
TEST(counts_stay_right_among_signals) {
  enum { enough_ticks = 3000 };
  signal(SIGALRM, tick);
  CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, NULL), 0);
  Shelf* shelf = [Shelf new];
  restock(shelf);
  while (ticks < enough_ticks) {
    restock(shelf);
    CHECK_EQ(take_deaths(), 1);
  }
  CHECK_EQ(setitimer(ITIMER_REAL, &(struct itimerval){}, NULL), 0);
  shelf = nil;
  CHECK_EQ(take_deaths(), 2);
}

#ifdef HAS_DEAD_CODE
// Nothing defines it, so the program links only if its callers are dropped.
void unused_import(id);

HOT int unused_sender(Shelf* shelf) {
  unused_import(shelf.item);
  unused_import(shelf.watched);
  return [shelf countUnused];
}

// Too cold for inlining.
void unused_stub_caller(Shelf* shelf) {
  if (__builtin_expect(ticks, 0)) shelf->value = [shelf countUnused];
  unused_import(shelf);
}
#endif
