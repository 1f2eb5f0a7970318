// Makes and raises exceptions, on targets with the Itanium unwinding interface.
#pragma once

#include <objc/runtime.h>
#include <unwind.h>

#include "exceptions/cxx_runtime.h"

namespace baton {

// Returns an exception that keeps `object` alive. It counts as uncaught, but has not been raised.
_Unwind_Exception* make_object_exception(id object);

[[noreturn]] void no_handler_for(_Unwind_Exception* exception);

#if BATON_EHABI
extern "C" _Unwind_Reason_Code baton_raise(_Unwind_Exception* exception);
#endif

// Starts unwinding, or continues a forced unwind. With no handler, reports that and aborts.
// Inline, because each frame that the unwinder must cross adds a fifth to a throw.
//
// The frame gets a personality routine of its own, which is the only way to learn of a handler in
// plain C++ before that runs.
[[noreturn, gnu::always_inline]] inline void raise_exception(_Unwind_Exception* exception) {
#if BATON_EHABI
  const auto raise = baton_raise;
#else
  const auto raise = _Unwind_RaiseException;
#ifndef __SEH__
  asm(".cfi_personality 0x1b, baton_raiser_personality");
#endif
#endif
  !CxxException::of(exception).is_native() && is_forced_unwind(*exception)
      ? _Unwind_Resume_or_Rethrow(exception)
      : raise(exception);
  no_handler_for(exception);
}

}  // namespace baton
