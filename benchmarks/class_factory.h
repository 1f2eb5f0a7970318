// Makes classes at run time whose selectors are scattered, as a large program's are.
#pragma once

#include <objc/message.h>
#include <objc/runtime.h>

// Makes a subclass of BenchObject with `count` different empty methods, and stores their selectors
// in `selectors`. The choice is pseudo-random and the same in every run.
// prepare_selectors() must have been called.
Class make_scattered_class(SEL* selectors, size_t count);

// A pseudo-random number below `limit`, from the same fixed sequence.
size_t random_below(size_t limit);

static inline void send_void(id receiver, SEL selector) {
  ((void (*)(id, SEL))(void*)objc_msgSend)(receiver, selector);
}
