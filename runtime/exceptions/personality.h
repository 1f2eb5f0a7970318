// What the personality routines do, in the terms of the Itanium ABI. itanium_personalities.cpp or
// ehabi_personalities.cpp presents that to the target's unwinder.
#pragma once

#include <unwind.h>

#include <cstdint>

#include "exceptions/cxx_runtime.h"

namespace baton {

// What a handler expects to be given.
enum class Convention : std::uint8_t {
  exception,  // gnustep-1.7 and later, which call objc_begin_catch and objc_end_catch.
  object,     // Earlier ABIs and GCC's, which never say that a handler has ended.
};

_Unwind_Reason_Code objc_personality(_Unwind_Action actions, _Unwind_Exception* exception,
                                     _Unwind_Context* frame, Convention convention);

// In Objective-C++, clang ends a @finally block by raising the exception directly, and then calls
// __cxa_end_catch, which would destroy it in flight. Its code has no path for finding no handler
// either. If the exception was raised so, gives the stack on which to mark it as rethrown.
CaughtStack* stack_of_finally_rethrow(CxxException& exception);

// Call these before and after the C++ personality routine sees an Objective-C++ frame.
void prepare_for_cxx_personality(_Unwind_Action actions, CxxException& exception);
void follow_cxx_personality(_Unwind_Reason_Code result, CxxException& exception,
                            _Unwind_Context* frame);

}  // namespace baton
