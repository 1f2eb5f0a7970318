// The rows compiled without ARC, whose optimiser would cancel their calls or add its own.
#include <objc/objc-arc.h>
#include <sched.h>

#include "baseline.h"
#include "class_factory.h"
#include "loop.h"
#include "model.h"
#include "workloads.h"

void work_empty_calls(size_t count) {
  atomic_long references = 1;
  REPEAT(count) {
    baseline_empty_retain(&references);
    baseline_empty_release(&references);
  }
}

void work_near_calls(size_t count) {
  atomic_long references = 1;
  REPEAT(count) {
    baseline_near_retain(&references);
    baseline_near_release(&references);
  }
}

void work_one_atomic(size_t count) {
  atomic_long references = 1;
  REPEAT(count) {
    baseline_atomic_retain(&references);
    baseline_atomic_release(&references);
  }
}

static inline __attribute__((always_inline)) void retain_and_release(id object, size_t count) {
  REPEAT(count) {
    objc_retain(object);
    objc_release(object);
  }
}

void work_retain_release(size_t count) {
  Item* item = [[Item alloc] init];
  retain_and_release(item, count);
  objc_release(item);
}

static Item* shared_item;

void prepare_shared_object(void) { shared_item = [[Item alloc] init]; }

void work_retain_shared(size_t count) { retain_and_release(shared_item, count); }

void work_pool_cycle(size_t count) {
  Item* item = [[Item alloc] init];
  size_t references = object_getRetainCount_np(item);
  REPEAT(count) {
    void* pool = objc_autoreleasePoolPush();
    objc_autorelease(objc_retain(item));
    objc_autoreleasePoolPop(pool);
  }
  require(object_getRetainCount_np(item) == references, "a pool releases what it was given");
  objc_release(item);
}

// Under ARC each pass would retain and release the object as well.
void work_synchronized(size_t count) {
  static Item* item;  // Outlives the batch: the first lock on an object is not what is measured.
  if (!item) item = [[Item alloc] init];
  REPEAT(count) {
    @synchronized(item) {
    }
  }
}

void work_send_one(size_t count) {
  Item* item = [[Item alloc] init];
  REPEAT(count) { [item doNothing]; }
  objc_release(item);
}

enum { class_count = 512, methods_per_class = 32, send_count = class_count * methods_per_class };
_Static_assert(work_unit % send_count == 0, "a batch is a whole number of passes");

// Every method of every class once, shuffled beforehand so that the loop draws no random numbers.
static struct Send {
  id receiver;
  SEL selector;
} sends[send_count];

void prepare_many_classes(void) {
  prepare_selectors();
  size_t filled = 0;
  while (filled < send_count) {
    SEL selectors[methods_per_class];
    id receiver = [[make_scattered_class(selectors, methods_per_class) alloc] init];
    for (size_t i = 0; i < methods_per_class; ++i) {
      size_t place = random_below(filled + 1);
      sends[filled++] = sends[place];
      sends[place] = (struct Send){receiver, selectors[i]};
    }
  }
}

void work_send_many(size_t count) {
  for (size_t passes = count / send_count; passes != 0; --passes) {
    const struct Send* send = sends;
    REPEAT(send_count) {
      send_void(send->receiver, send->selector);
      ++send;
    }
  }
}

// The pipeline's queue. Objects cross in parcels, so that the queue's own traffic stays small.
enum { parcel_size = 256, parcel_count = 16 };

static struct Parcel {
  _Alignas(64) atomic_int full;
  id objects[parcel_size];
} parcels[parcel_count];
_Static_assert(work_unit % (parcel_size * parcel_count) == 0, "a batch ends at the first parcel");

static struct Parcel* await_parcel(size_t number, int full) {
  struct Parcel* parcel = &parcels[number % parcel_count];
  // Acquire, paired with the release in pass_parcel() on the other thread.
  while (atomic_load_explicit(&parcel->full, memory_order_acquire) != full) sched_yield();
  return parcel;
}

static void pass_parcel(struct Parcel* parcel, int full) {
  atomic_store_explicit(&parcel->full, full, memory_order_release);
}

void work_produce(size_t count) {
  for (size_t number = 0; number < count / parcel_size; ++number) {
    struct Parcel* parcel = await_parcel(number, 0);
    id* next = parcel->objects;
    REPEAT(parcel_size) { *next++ = [[Item alloc] init]; }
    pass_parcel(parcel, 1);
  }
}

void work_consume(size_t count) {
  for (size_t number = 0; number < count / parcel_size; ++number) {
    struct Parcel* parcel = await_parcel(number, 1);
    id* next = parcel->objects;
    REPEAT(parcel_size) { objc_release(*next++); }
    pass_parcel(parcel, 0);
  }
}
