// Classes with one small method, which the plugin inlines into a sender.
#pragma once

#include <objc/BatonObject.h>

#include "inlining.h"

// Each has a selector of its own, because the plugin gives up on one with many methods.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define SUBJECT(Name, selector)                 \
  @interface Name : BatonObject                 \
  @end                                          \
  @implementation Name                          \
  - (int)selector { note_site(); return 1; }    \
  @end                                          \
  HOT static int send_##selector(Name* object) { return [object selector]; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

// Sends until the inlined copy runs, where there is one.
#define WARM(object, name)                                                 \
  do {                                                                     \
    for (int turn = 0; turn < 3; turn++) CHECK_EQ(send_##name(object), 1); \
    CHECK_EQ(ran_a_copy_of(object, @selector(name)), expects_inlining());  \
  } while (0)

// Both the send that refills the cache and those that find it filled.
#define CHECK_ANSWERS(object, name, expected) \
  for (int turn = 0; turn < 3; turn++) CHECK_EQ(send_##name(object), expected)

static inline int two(id self, SEL selector) { return 2; }
