#include <objc/BatonObject.h>
#include <objc/objc-arc.h>

#include "parties.h"

// Hot code has the hand-off inlined, and the rest calls the plugin's routines.
#ifdef IS_HOT
#pragma clang attribute push(__attribute__((hot)), apply_to = function)
#endif

#if __has_feature(objc_arc)
#define KEPT __attribute__((objc_precise_lifetime))
static id make(Class cls) { return [cls new]; }
static id get(void* slot) { return *(__strong id*)slot; }
#else
#define KEPT
static id make(Class cls) { return [[cls new] autorelease]; }
static id get(void* slot) { return [[*(id*)slot retain] autorelease]; }
#endif

static id relay(const Party* callee, Class cls) { return callee->make(cls); }

static void call_make(const Party* callee, Class cls, void (*use)(void*)) {
  KEPT id result = callee->make(cls);
  use((__bridge void*)result);
}

static void call_get(const Party* callee, void* slot, void (*use)(void*)) {
  KEPT id result = callee->get(slot);
  use((__bridge void*)result);
}

#ifdef IS_HOT
#pragma clang attribute pop
#endif

__attribute__((constructor)) static void join(void) {
  static const Party party = {PARTY,   __has_feature(objc_arc), make, get, relay, call_make,
                              call_get};
  add_party(&party);
}
