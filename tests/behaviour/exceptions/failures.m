#include "failures.h"

static int live;

@implementation Failure
- (instancetype)init {
  __atomic_add_fetch(&live, 1, __ATOMIC_SEQ_CST);
  return self;
}
- (void)dealloc {
  __atomic_sub_fetch(&live, 1, __ATOMIC_SEQ_CST);
  [super dealloc];
}
@end

@implementation DiskFailure
@end

@implementation Unrelated
@end

int live_failures(void) { return __atomic_load_n(&live, __ATOMIC_SEQ_CST); }

id new_disk_failure(void) { return [DiskFailure new]; }

void throw_object(id object) { @throw object; }

void throw_disk_failure(void) { @throw [[DiskFailure new] autorelease]; }

void call_with_finally(void (*body)(void), int* finally_count) {
  @try {
    body();
  } @finally {
    ++*finally_count;
  }
}

void call_and_rethrow_anything(void (*body)(void)) {
  @try {
    body();
  } @catch (...) {
    @throw;
  }
}

BOOL call_and_swallow_anything(void (*body)(void)) {
  @try {
    body();
  } @catch (...) {
    return YES;
  }
  return NO;
}

Class call_and_catch_failure(void (*body)(void)) {
  @try {
    body();
  } @catch (Failure* failure) {
    return object_getClass(failure);
  }
  return Nil;
}
