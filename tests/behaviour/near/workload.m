#include "workload.h"

#include "tracked.h"

const char* const busy_functions[] = {
    "objc_msgSend",
    "objc_msgSend_stret",
    "objc_msg_lookup_super",
    "objc_retain",
    "objc_retainBlock",
    "objc_release",
    "objc_storeStrong",
    "objc_loadWeakRetained",
    "objc_autorelease",
    "objc_autoreleaseReturnValue",
    "objc_retainAutoreleaseReturnValue",
    "objc_retainAutoreleasedReturnValue",
    "objc_autoreleasePoolPush",
    "objc_autoreleasePoolPop",
    "objc_getProperty",
    "objc_setProperty_atomic",
    "objc_alloc",
    "objc_alloc_init",
    "class_createInstance",
    "object_dispose",
    NULL,
};

typedef struct {
  long corners[4];
} Box;

@interface Worker : Tracked
@property (atomic, retain) id part;
@end

@implementation Worker
- (Box)box {
  return (Box){{1, 2, 3, value}};
}
@end

static void count(Worker* worker) {
  CHECK(objc_retain(worker) == worker);
  id strong = nil;
  objc_storeStrong(&strong, worker);
  id weak;
  objc_initWeak(&weak, worker);
  CHECK(objc_loadWeakRetained(&weak) == worker);
  CHECK_EQ(count_of(worker), 4);
  objc_destroyWeak(&weak);
  objc_storeStrong(&strong, nil);
  objc_release(worker);
  objc_release(worker);
  CHECK_EQ(count_of(worker), 1);
}

static void pool(Worker* worker) {
  void* token = objc_autoreleasePoolPush();
  Tracked* part = objc_autorelease([Tracked alloc]);
  worker.part = part;
  CHECK(worker.part == part);
  worker.part = nil;
  objc_autoreleaseReturnValue(objc_retain(worker));
  CHECK_EQ(count_of(worker), 2);
  objc_release(objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(worker)));
  CHECK_EQ(take_deaths(), 0);
  objc_autoreleasePoolPop(token);
  CHECK_EQ(take_deaths(), 1);
  CHECK_EQ(count_of(worker), 1);
}

void run_workload(void) {
  // The first round fills the caches that the fast paths need.
  for (int round = 0; round < 3; round++) {
    Worker* worker = [[Worker alloc] init];
    worker->value = round;
    CHECK_EQ([worker box].corners[3], round);
    count(worker);
    pool(worker);
    objc_release(worker);
    CHECK_EQ(take_deaths(), 1);

    Tracked* bare = class_createInstance([Tracked class], 0);
    CHECK_EQ(bare->value, 0);
    bare->value = 1;
    object_dispose(bare);

    int (^copy)(void) = objc_retainBlock(^{
      return round;
    });
    CHECK(objc_retainBlock(copy) == copy);
    objc_release(copy);
    CHECK_EQ(copy(), round);
    objc_release(copy);
  }
}
