// Boxes: objects that carry a foreign exception into a handler that needs an object.
#pragma once

#include <objc/runtime.h>
#include <unwind.h>

namespace baton {

// The class that the user's hook names for this exception, or Nil.
Class box_class_for(const _Unwind_Exception& exception);

// The box class of last resort, for the older ABIs, where even @finally needs an object.
Class plain_box_class();

// Returns an autoreleased box, which now owns the exception.
id box_exception(Class box_class, _Unwind_Exception* exception);

// If `object` is a box, throws what it holds.
void rethrow_if_box(id object);

// A box raises its exception behind the C++ runtime's back. If that happened, corrects the count of
// uncaught exceptions.
void notice_unboxing(_Unwind_Exception* exception);

}  // namespace baton
