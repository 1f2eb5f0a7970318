// Keeps std::uncaught_exceptions() right where there are several C++ runtimes. A throw adds one to
// its runtime's count, and a handler takes one from its own, so the one must travel between them.
//
// If the handler is in an Objective-C or Objective-C++ frame, its runtime gets a count as soon as
// it is found. The thrower's is then spare: it goes to each frame that has a cleanup, and is
// dropped on arrival. If the handler is plain C++, the count moves there as unwinding begins.
//
// These do nothing for a foreign exception, which is not counted.
#pragma once

#include "exceptions/cxx_runtime.h"

namespace baton {

// For a native exception that is being raised, before any frame has been left.
CaughtStack& stack_counting(CxxException& exception);

// The search has ended in one of our frames, whose handler will use `catcher`.
void count_for_handler(CxxException& exception, CaughtStack& catcher);
// In the second phase, for the code of an Objective-C++ frame on the way.
void count_for_cleanup(CxxException& exception, const void* code);
// In the second phase, in the handler's frame.
void drop_spare_count(CxxException& exception);

// In the second phase, before any frame has ended a handler. It acts once.
void count_for_cxx_handler(CxxException& exception);

}  // namespace baton
