// baton_sweep: answers the requests of driver/sweep_server.py, one a line.
//
//   list                              "= RUNTIME", "= FUNCTIONS VARIANT SHAPE SIZE" for each case,
//                                     then "= end"
//   time NUMBER SIZE THREADS SECONDS  "= COLD WARM", "= absent" or "= failed: WHY"
//
// Each trial has a process of its own, so it starts cold and its crash harms no other.
#include <dlfcn.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../loop.h"
#include "timing.h"

enum { most_entries = 2048, seconds_allowed = 10 };

static struct Entry {
  Case timed_case;
  const Shape* shape;
} entries[most_entries];
static size_t entry_count;

void add_case(Case added) {
  for (const Shape* shape = shapes; shape != shapes + shape_count; ++shape) {
    if (!(added.flags & shape->flag)) continue;
    require(entry_count < most_entries, "there is room for every case");
    entries[entry_count++] = (struct Entry){added, shape};
  }
}

static void list_entries(void) {
  Dl_info runtime = {0};
  printf("= %s\n", dladdr(dlsym(RTLD_DEFAULT, "objc_retain"), &runtime) ? runtime.dli_fname : "");
  for (const struct Entry* entry = entries; entry != entries + entry_count; ++entry) {
    printf("= %s\t%s\t%s\t%zu\n", entry->timed_case.functions, entry->timed_case.variant,
           entry->shape->name, entry->shape->usual_size);
  }
  puts("= end");
}

// Binding is lazy, so a function that the runtime lacks does no harm until it is called.
static bool runtime_has(const char* functions) {
  char names[512];
  snprintf(names, sizeof names, "%s", functions);
  for (char* rest = names; rest != NULL;) {
    if (!dlsym(RTLD_DEFAULT, strsep(&rest, "+"))) return false;
  }
  return true;
}

static void report_trial(const Trial* trial, Timing* shared_timing) {
  *shared_timing = (Timing){0};
  const pid_t child = fork();
  if (child == 0) {
    alarm(seconds_allowed + (unsigned)(2 * trial->warm_seconds));
    *shared_timing = run_trial(trial);
    _exit(0);
  }
  int status = 0;
  require(child > 0 && waitpid(child, &status, 0) == child, "a trial gets a process");
  if (WIFSIGNALED(status)) {
    printf("= failed: %s\n", WTERMSIG(status) == SIGALRM ? "hangs" : strsignal(WTERMSIG(status)));
  } else if (WEXITSTATUS(status) != 0) {
    printf("= failed: exits with status %d\n", WEXITSTATUS(status));
  } else if (!shared_timing->is_right) {
    puts("= failed: wrong result");
  } else {
    printf("= %f %f\n", shared_timing->cold, shared_timing->warm);
  }
}

static void time_entry(const char* request, Timing* shared_timing) {
  size_t number = 0;
  Trial trial = {0};
  const int fields = sscanf(request, "time %zu %zu %zu %lf", &number, &trial.size, &trial.threads,
                            &trial.warm_seconds);
  require(fields == 4 && number < entry_count && trial.threads - 1 < most_threads,
          "a request is well formed");
  trial.timed_case = &entries[number].timed_case;
  trial.shape = entries[number].shape;
  require(trial.size == trial.shape->usual_size || trial.size == 10 * trial.shape->usual_size,
          "the size is the usual one or ten times it");
  if (runtime_has(trial.timed_case->functions)) {
    report_trial(&trial, shared_timing);
  } else {
    puts("= absent");
  }
}

int main(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  Timing* shared_timing =
      mmap(NULL, sizeof(Timing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared_timing != MAP_FAILED, "there is memory for a result");
  for (char request[128]; fgets(request, sizeof request, stdin); fflush(stdout)) {
    if (same_text(request, "list\n")) {
      list_entries();
    } else {
      time_entry(request, shared_timing);
    }
  }
  return 0;
}
