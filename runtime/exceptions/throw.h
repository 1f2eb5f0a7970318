// Makes and raises exceptions, on targets with the Itanium unwinding interface.
#pragma once

#include <objc/runtime.h>
#include <unwind.h>

#include "exceptions/cxx_runtime.h"

namespace baton {

// Returns an exception that keeps `object` alive. It counts as uncaught, but has not been raised.
_Unwind_Exception* make_object_exception(id object);

[[noreturn]] void no_handler_for(_Unwind_Exception* exception);

// Starts unwinding, or continues a forced unwind. With no handler, reports that and aborts.
// Inline, because each frame that the unwinder must cross adds a fifth to a throw.
[[noreturn, gnu::always_inline]] inline void raise_exception(_Unwind_Exception* exception) {
  !CxxException::of(exception).is_native() && is_forced_unwind(*exception)
      ? _Unwind_Resume_or_Rethrow(exception)
      : _Unwind_RaiseException(exception);
  no_handler_for(exception);
}

}  // namespace baton
