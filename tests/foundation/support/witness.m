#include "witness.h"

#include <pthread.h>

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static NSMutableArray<NSString*>* notes;
static long births, newest_living;

@implementation Witness {
  long _serial;
}

- (instancetype)init {
  self = [super init];
  _serial = SHARED_ADD(births, 1);
  SHARED_STORE(newest_living, _serial);
  return self;
}

- (void)dealloc {
  CHECK(_serial > 0);
  __atomic_compare_exchange_n(&newest_living, &_serial, 0, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  SHARED_STORE(_serial, 0);
}

- (void)note:(id)event {
  CHECK(_serial > 0 && _serial <= SHARED_LOAD(births));
  NSString* text = [event description];
  pthread_mutex_lock(&notes_lock);
  if (!notes) notes = [NSMutableArray new];
  [notes addObject:text];
  pthread_mutex_unlock(&notes_lock);
}

@end

const char* joined(NSArray* elements) {
  static char text[1024];
  @autoreleasepool {
    snprintf(text, sizeof text, "%s", [elements componentsJoinedByString:@" "].UTF8String);
  }
  return text;
}

static const char* take(bool sorted) {
  pthread_mutex_lock(&notes_lock);
  if (sorted) [notes sortUsingSelector:@selector(compare:)];
  const char* text = joined(notes ? notes : @[]);
  notes = nil;
  pthread_mutex_unlock(&notes_lock);
  return text;
}

const char* take_notes(void) { return take(false); }
const char* take_sorted_notes(void) { return take(true); }

NSUInteger note_count(void) {
  pthread_mutex_lock(&notes_lock);
  const NSUInteger count = notes.count;
  pthread_mutex_unlock(&notes_lock);
  return count;
}

bool witness_lives(void) { return SHARED_LOAD(newest_living) != 0; }

// A worker may release a block after it has reported the work done. The bound only turns a hang
// into a message.
#define AWAIT(condition, pause)                \
  for (int tries = 0; !(condition); tries++) { \
    if (tries == 60000) CHECK(condition);      \
    pause;                                     \
  }

void await_witness_death(void) { AWAIT(!witness_lives(), test_sleep_ms(1)); }

static void run_loop_briefly(void) {
  @autoreleasepool {
    NSDate* limit = [NSDate dateWithTimeIntervalSinceNow:0.001];
    if (![NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:limit]) test_sleep_ms(1);
  }
}

void run_loop_until(__unsafe_unretained bool (^done)(void)) { AWAIT(done(), run_loop_briefly()); }

__attribute__((noinline, no_sanitize("address"))) static void overwrite_stack(void) {
  volatile char junk[16384];
  for (size_t i = 0; i < sizeof junk; i++) junk[i] = 0x5b;
}

void in_dead_frame(__unsafe_unretained void (^body)(void)) {
  @autoreleasepool {
    body();
  }
  overwrite_stack();
}
