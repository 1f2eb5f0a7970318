// Makes and raises exceptions, on targets with the Itanium unwinding interface.
#pragma once

#include <objc/runtime.h>
#include <unwind.h>

namespace baton {

// Returns an exception that keeps `object` alive. It counts as uncaught, but has not been raised.
_Unwind_Exception* make_object_exception(id object);

// Starts unwinding, or continues a forced unwind. With no handler, reports that and aborts.
[[noreturn]] void raise_exception(_Unwind_Exception* exception);

}  // namespace baton
