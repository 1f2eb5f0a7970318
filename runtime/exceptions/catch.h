// Rethrowing from a handler, on targets with the Itanium unwinding interface.
#pragma once

#include <unwind.h>

namespace baton {

// For an exception that a catch-all in Objective-C++ is about to get. That
// handler may belong to a private C++ runtime.
void note_cxx_handler(_Unwind_Exception* exception);

// Rethrows the current exception if `value` is what a catch-all received for it.
void rethrow_if_catch_all_value(void* value);

}  // namespace baton
