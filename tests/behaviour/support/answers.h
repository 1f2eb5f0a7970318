// Methods that return a number, and a way to send them. Not for ARC.
#pragma once

#include "sending.h"

static inline int answer_1(id self, SEL selector) { return 1; }
static inline int answer_2(id self, SEL selector) { return 2; }
static inline int answer_3(id self, SEL selector) { return 3; }

static inline int ask(id receiver, SEL selector) {
  const IMP code = code_to_send(&receiver, selector);
  return ((int (*)(id, SEL))code)(receiver, selector);
}
