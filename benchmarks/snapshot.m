// snapshot COUNT [FILE]: makes that many objects, writes a heap snapshot of them, and prints the
// milliseconds that this took and the most bytes that the process has had resident.
#include <sys/resource.h>

#include "clock.h"
#include "programs/program.h"
#include "root.h"

@interface Entry : BenchObject {
 @public
  Entry* previous;
  Entry* related;
}
@end

@implementation Entry
@end

int main(int argc, char** argv) {
  const uint32_t count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
  // They are never freed: that would recurse down the chain.
  Entry* __strong* entries = (Entry * __strong*)calloc(count + 1, sizeof(id));
  uint64_t seed = 1;
  for (uint32_t i = 1; i <= count; ++i) {
    entries[i] = [[Entry alloc] init];
    entries[i]->previous = entries[i - 1];
    entries[i]->related = entries[next_random(&seed, i)];
  }
  const double start = wall_nanoseconds();
  if (argc > 2) expect_equal("written", objc_writeHeapSnapshot_np(argv[2]), YES);
  const double milliseconds = (wall_nanoseconds() - start) / 1e6;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%f %ld\n", milliseconds, usage.ru_maxrss * 1024);
  free(entries);
}
