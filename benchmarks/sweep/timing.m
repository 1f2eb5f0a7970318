// Each thread builds its share of the subjects, then all make their passes in step.
#include "timing.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "../clock.h"
#include "../loop.h"

// The warm figure is the median slice, so that losing the processor once does not spoil it.
enum { slice_count = 5, least_nanoseconds_between_clock_reads = 10000 };

typedef struct Worker {
  _Alignas(128) const Trial* trial;
  size_t number, meetings;
  Timing timing;
} Worker;

static cpu_set_t allowed_cpus;

static bool has_own_cpu(const Worker* worker) {
  return (size_t)CPU_COUNT(&allowed_cpus) >= worker->trial->threads;
}

// A trial is over before the scheduler would move two new threads apart.
static void take_own_cpu(const Worker* worker) {
  size_t cpu = 0;
  for (size_t seen = 0; !CPU_ISSET(cpu, &allowed_cpus) || seen++ != worker->number;) ++cpu;
  cpu_set_t own;
  CPU_ZERO(&own);
  CPU_SET(cpu, &own);
  sched_setaffinity(0, sizeof own, &own);
}

// Spins, because waking a thread takes longer than a cold pass.
static void meet(Worker* worker) {
  static atomic_size_t arrivals;
  const size_t all = ++worker->meetings * worker->trial->threads;
  ++arrivals;
  while (arrivals < all) {
    if (!has_own_cpu(worker)) sched_yield();
  }
}

static void run_pass(Worker* worker, Pass* pass, Subject* subjects, size_t count) {
  const bool is_pooled = worker->trial->timed_case->flags & POOLED;
  void* pool = is_pooled ? objc_autoreleasePoolPush() : NULL;
  worker->timing.is_right &= pass(subjects, count);
  if (is_pooled) objc_autoreleasePoolPop(pool);
}

// Makes batches of passes until `nanoseconds` are up, and returns the time of one pass.
static double time_passes(Worker* worker, Subject* subjects, size_t count, size_t batch,
                          double nanoseconds) {
  Pass* pass = worker->trial->timed_case->timed;
  size_t passes = 0;
  double elapsed;
  meet(worker);
  const double start = wall_nanoseconds();
  do {
    for (size_t i = 0; i < batch; ++i) run_pass(worker, pass, subjects, count);
    passes += batch;
    elapsed = wall_nanoseconds() - start;
  } while (elapsed < nanoseconds);
  return elapsed / (double)passes;
}

static int compare_times(const void* first, const void* second) {
  const double a = *(const double*)first, b = *(const double*)second;
  return (a > b) - (a < b);
}

static double time_warm_pass(Worker* worker, Subject* subjects, size_t count) {
  const double estimate = time_passes(worker, subjects, count, 1, 0);
  const size_t batch = 1 + (size_t)((double)least_nanoseconds_between_clock_reads / (estimate + 1));
  const double slice = worker->trial->warm_seconds * 1e9 / (double)slice_count;
  double times[slice_count];
  for (size_t i = 0; i < slice_count; ++i) {
    times[i] = time_passes(worker, subjects, count, batch, slice);
  }
  qsort(times, slice_count, sizeof *times, compare_times);
  return times[slice_count / 2];
}

static void* work(void* argument) {
  static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
  Worker* worker = argument;
  const Trial* trial = worker->trial;
  const Case* timed_case = trial->timed_case;
  const size_t total = trial->shape->size_is_subject_count ? trial->size : usual_subject_count;
  const size_t count = total / trial->threads;
  Subject* subjects = calloc(count, sizeof *subjects);
  require(subjects != NULL, "there is memory for the subjects");
  if (trial->threads > 1 && has_own_cpu(worker)) take_own_cpu(worker);

  pthread_mutex_lock(&building);
  for (size_t i = 0; i < count; ++i) {
    build_subject(trial->shape, trial->size, timed_case->flags, &subjects[i],
                  worker->number * count + i);
  }
  run_pass(worker, timed_case->before, subjects, count);
  pthread_mutex_unlock(&building);

  // The first subject pays for binding symbols and paging code in, and is left out.
  time_passes(worker, subjects, 1, 1, 0);
  const double calls = (double)(count - 1);
  worker->timing.cold = time_passes(worker, subjects + 1, count - 1, 1, 0) / calls;
  if (!(timed_case->flags & ONCE)) {
    worker->timing.warm = time_warm_pass(worker, subjects + 1, count - 1) / calls;
  }
  meet(worker);
  run_pass(worker, timed_case->after, subjects, count);
  return subjects;  // Never freed: the runtime may still point into them.
}

Timing run_trial(const Trial* trial) {
  require(sched_getaffinity(0, sizeof allowed_cpus, &allowed_cpus) == 0, "the CPUs are known");
  Worker workers[most_threads];
  pthread_t threads[most_threads];
  for (size_t i = 0; i < most_threads; ++i) workers[i] = (Worker){trial, i, 0, {.is_right = true}};
  for (size_t i = 1; i < trial->threads; ++i) {
    require(pthread_create(&threads[i], NULL, work, &workers[i]) == 0, "a thread starts");
  }
  work(&workers[0]);
  Timing mean = {.is_right = true};
  for (size_t i = 0; i < trial->threads; ++i) {
    if (i != 0) pthread_join(threads[i], NULL);
    mean.is_right &= workers[i].timing.is_right;
    mean.cold += workers[i].timing.cold / (double)trial->threads;
    mean.warm += workers[i].timing.warm / (double)trial->threads;
  }
  return mean;
}
