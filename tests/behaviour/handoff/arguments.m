#include "arguments.h"

#include <objc/runtime.h>

static void* same(void* object) { return object; }
static void* (*volatile look_up)(void*) = same;

static void* volatile source;

void* keep_until_pop(void* object) {
  source = object;
  __autoreleasing id kept = (__bridge id)source;
  return (__bridge void*)kept;
}

void* consume_until_pop(void* object) {
  __autoreleasing id kept = (__bridge_transfer id)object;
  return (__bridge void*)kept;
}

void* copy_looked_up(void* object) { return (__bridge_retained void*)(__bridge id)look_up(object); }
