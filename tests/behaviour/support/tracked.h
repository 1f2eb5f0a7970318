// A class whose deaths are counted, and small helpers. One file of a program includes this.
#pragma once

#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "check.h"

static int deaths;

// How many Tracked objects have died since the last call.
static inline int take_deaths(void) { return __atomic_exchange_n(&deaths, 0, __ATOMIC_SEQ_CST); }

static inline unsigned long pooled(void) { return objc_arc_autorelease_count_np(); }

static inline void run_on_thread(void (*body)(void*), void* argument) {
  test_thread_join(test_thread_start(body, argument));
}

@interface Tracked : BatonObject {
 @public
  int value;
  bool dead;
  void (*on_dealloc)(id self);
}
@end

@implementation Tracked
- (void)dealloc {
  CHECK(!dead);
  dead = true;
  if (on_dealloc) on_dealloc(self);
  SHARED_ADD(deaths, 1);
#if !__has_feature(objc_arc)
  [super dealloc];
#endif
}
@end

#if !__has_feature(objc_arc)
static inline size_t count_of(id object) { return object_getRetainCount_np(object); }

static inline Tracked* new_dying_with(void (*on_dealloc)(id)) {
  Tracked* object = [Tracked new];
  object->on_dealloc = on_dealloc;
  return object;
}

// What a weak reference refers to, for comparing.
static inline id peek_weak(id* slot) {
  id object = objc_loadWeakRetained(slot);
  objc_release(object);
  return object;
}

static inline Class make_subclass(Class superclass, const char* name) {
  Class cls = objc_allocateClassPair(superclass, name, 0);
  CHECK(cls);
  objc_registerClassPair(cls);
  return cls;
}

// Tag 1 exists on every target.
static inline id small_object(uintptr_t payload) {
  return (id)(payload << OBJC_SMALL_OBJECT_SHIFT | 1);
}
#endif
