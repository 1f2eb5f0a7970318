// The cliffs of threads, monitors, weak references and exceptions.
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "cliffs.h"
#include "clock.h"
#include "loop.h"
#include "model.h"
#include "workloads.h"

static pthread_t start_thread(void* (*body)(void*), void* argument) {
  pthread_t thread;
  require(pthread_create(&thread, NULL, body, argument) == 0, "a thread starts");
  return thread;
}

static void** allocate_slots(size_t count) {
  void** slots = calloc(count, sizeof(void*));
  require(slots != NULL, "there is memory for the objects");
  return slots;
}

@protocol Inner
@end
@protocol Outer <Inner>
@end
@protocol Foreign
@end

@interface Conformer : BenchObject <Outer, Inner>
@end
@implementation Conformer
@end

static atomic_bool readers_may_stop;

static void* ask_about_protocols(void* cls) {
  while (!readers_may_stop) {
    require(!class_conformsToProtocol(cls, @protocol(Foreign)), "the class does not conform");
  }
  return NULL;
}

// The mean, in wall-clock time: the cliff is a rare long wait.
double time_class_lookup_beside_readers(void) {
  enum { pause_microseconds = 500, nanoseconds_in_all = 150000000 };
  Class cls = objc_getClass("Conformer");
  const pthread_t readers[] = {start_thread(ask_about_protocols, cls),
                               start_thread(ask_about_protocols, cls)};
  double waited = 0;
  size_t lookups = 0;
  for (const double end = wall_nanoseconds() + (double)nanoseconds_in_all;
       lookups == 0 || wall_nanoseconds() < end; ++lookups) {
    usleep(pause_microseconds);
    const double start = wall_nanoseconds();
    require(objc_getClass("Conformer") == cls, "a class is found by its name");
    waited += wall_nanoseconds() - start;
  }
  readers_may_stop = 1;
  for (size_t i = 0; i < 2; ++i) pthread_join(readers[i], NULL);
  return waited / (double)lookups;
}

enum { contender_count = 8, entries_each = 50000, steps_inside = 20 };

static volatile size_t guarded_steps;

static void* contend(void* object) {
  for (size_t entry = 0; entry < entries_each; ++entry) {
    @synchronized((id)object) {
      REPEAT(steps_inside) { guarded_steps = guarded_steps + 1; }
    }
  }
  return NULL;
}

double time_contended_monitor(void) {
  const size_t entries = (size_t)contender_count * entries_each;
  Item* item = [[Item alloc] init];
  pthread_t threads[contender_count];
  const double start = cpu_nanoseconds();
  for (size_t i = 0; i < contender_count; ++i) threads[i] = start_thread(contend, item);
  for (size_t i = 0; i < contender_count; ++i) pthread_join(threads[i], NULL);
  const double elapsed = cpu_nanoseconds() - start;
  require(guarded_steps == entries * steps_inside, "a monitor admits one thread at a time");
  return elapsed / (double)entries;
}

double time_held_monitors(void) {
  enum { held = 50000, rounds = 3 };
  void** objects = allocate_slots(held);
  add_objects(objects, held);
  int failures = 0;
  const double start = cpu_nanoseconds();
  for (size_t round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < held; ++i) failures |= objc_sync_enter(objects[i]);
    for (size_t i = held; i-- != 0;) failures |= objc_sync_exit(objects[i]);
  }
  const double elapsed = cpu_nanoseconds() - start;
  require(failures == 0, "every monitor is entered and left");
  free(objects);
  return elapsed / (double)(held * rounds);
}

double time_weak_referents(void) {
  enum { referents = 1000000 };
  void** objects = allocate_slots(referents);
  const double start = cpu_nanoseconds();
  cycle_weak_references(objects, referents);
  const double elapsed = cpu_nanoseconds() - start;
  free(objects);
  return elapsed / (double)referents;
}

__attribute__((noinline)) static void throw_object(id object) { @throw object; }

static double time_throws(id object, size_t throws) {
  size_t caught = 0;
  const double start = cpu_nanoseconds();
  for (size_t i = 0; i < throws; ++i) {
    @try {
      throw_object(object);
    } @catch (BenchObject* exception) {
      caught += exception == object;
    }
  }
  const double elapsed = cpu_nanoseconds() - start;
  require(caught == throws, "what is thrown is caught");
  return elapsed / (double)throws;
}

double time_throw_and_catch(void) {
  Item* item = [[Item alloc] init];
  time_throws(item, 1);  // Loads the unwinder's tables.
  return time_throws(item, 20000);
}

static void* churn_then_sleep(void* has_worked) {
  enum { object_count = 20000, size_count = 8, size_step = 16 };
  Class cls = objc_getClass("Item");
  // The objects form a list, so that the thread needs no other memory.
  id newest = nil;
  for (size_t i = 0; i < object_count; ++i) {
    id object = class_createInstance(cls, sizeof(id) + i % size_count * size_step);
    require(object != nil, "an object can be made");
    *(id*)object_getIndexedIvars(object) = newest;
    newest = object;
  }
  while (newest) {
    id object = newest;
    newest = *(id*)object_getIndexedIvars(object);
    objc_release(object);
  }
  sem_post(has_worked);
  for (;;) pause();
}

double bytes_of_idle_threads(double (*bytes_in_use)(void)) {
  enum { thread_count = 256 };
  static sem_t has_worked;
  sem_init(&has_worked, 0, 0);
  objc_release([[Item alloc] init]);
  const double before = bytes_in_use();
  for (size_t i = 0; i < thread_count; ++i) {
    pthread_detach(start_thread(churn_then_sleep, &has_worked));
    require(sem_wait(&has_worked) == 0, "a thread finishes its work");
  }
  return bytes_in_use() - before;
}
