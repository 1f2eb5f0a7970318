#include "keeping.h"

#include "check.h"

static int call(__unsafe_unretained Reader reader) { return reader(); }
static int (*volatile pass_on)(__unsafe_unretained Reader) = call;

static int call_twice(Reader reader) { return reader() + reader(); }

static int pass_on_twice(Reader reader) { return pass_on(reader) + pass_on(reader); }

static int call_after_a_test(Reader reader) {
  if (!reader) return 0;
  test_yield();
  return reader();
}

static int call_in_a_pool(Reader reader) {
  @autoreleasepool {
    return reader ? reader() : 0;
  }
}

static int call_from_a_block(Reader reader) {
  return pass_on(^{
    return reader() + reader();
  });
}

int read_in_many_ways(Reader reader) {
  static int (*volatile ways[])(Reader) = {call_twice, pass_on_twice, call_after_a_test,
                                           call_in_a_pool, call_from_a_block};
  int sum = 0;
  for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) sum += ways[i](reader);
  return sum;
}
