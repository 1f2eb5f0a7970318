// An image that is linked with -static-libstdc++ has a C++ runtime of its own, and need export none
// of it. Such a copy keeps its own stack of caught exceptions, and its own count of uncaught ones.
#pragma once

#include "exceptions/cxx_runtime.h"

namespace baton {

// The stack that the C++ code at this address uses on this thread. The code's image must not be
// closed meanwhile.
CaughtStack& stack_used_by(const void* code);

// Gives the stack of a private copy if `exception`, which is not read, is innermost there.
CaughtStack* private_stack_holding(const CxxException* exception);

}  // namespace baton
