// A class that several images define, each with its own answer.
#pragma once

#include <objc/BatonObject.h>

#include "libraries.h"

@interface Twin : BatonObject {
  int stored;
}
- (int)answer;
@end

#ifndef ANSWER
// What a new instance of the class of that name answers.
static inline int answer_by_name(void) {
  Twin* twin = [objc_lookUpClass("Twin") new];
  const int answer = [twin answer];
  [twin release];
  return answer;
}

// What an instance that the library's own code makes answers.
static inline int answer_within(void* library) {
  return ((int (*)(void))library_symbol(library, "twin_answer"))();
}
#endif
