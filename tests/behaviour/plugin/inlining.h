// How the plugin's tests make code be inlined, and see that it was.
#pragma once

#include <objc/runtime.h>
#include <stdlib.h>

#include "check.h"

// Exempt from the plugin's budget.
#define HOT __attribute__((hot, noinline))

// Whether inlined code should run, and not the calls behind it.
static inline bool expects_inlining(void) {
#if defined(LEVEL_fast) && OPENS_LINKS
  return !getenv("TEST_EXPECTS_CLOSED_LINKS");
#else
  return false;
#endif
}

// A method calls note_site(), which tells its inlined copies from the original by where they lie.
void note_site(void);
// Whether the last to do so was a copy of this method, which takes no argument and returns an int.
bool ran_a_copy_of(id receiver, SEL selector);
const void* last_site(void);
