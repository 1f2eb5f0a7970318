// What we need from the C++ runtime, in the form that libstdc++ and libc++abi share.
//
// An Objective-C exception is a C++ exception, so there is one stack of caught exceptions and one
// count of uncaught ones. Which of the two libraries keeps them is known only at run time.
#pragma once

#include <unwind.h>

#include <cstddef>

namespace baton {

// The end of the Itanium ABI's __cxa_exception; the thrown value follows it. If the exception is
// foreign, only `unwind` exists.
struct CxxException {
  void* type_or_primary;
  void (*destructor)(void*);
  void (*unexpected_handler)();
  void (*terminate_handler)();
  void* next_caught;
  int handler_count;  // Negative while the exception is rethrown.
  int handler_selector;
  const void* action_record;
  const void* exception_table;
  void* scratch;  // The C++ personality routine's, from the time it finds a handler.
  void* adjusted_pointer;
  _Unwind_Exception unwind;

  static CxxException& of(_Unwind_Exception* exception) {
    return *reinterpret_cast<CxxException*>(reinterpret_cast<char*>(exception) -
                                            offsetof(CxxException, unwind));
  }

  // Whether it was thrown by the C++ runtime that this library is bound to.
  bool is_native() const;

  // These two need a native exception. They see through std::rethrow_exception's wrappers.
  void* value();
  const void* type();

  // Tells the C++ runtime that the innermost caught exception, this one, is in flight again, so
  // that leaving its handler does not destroy it.
  void mark_rethrown();
};

// The exception of the innermost handler of this thread, or null.
CxxException* innermost_caught();

// What std::uncaught_exceptions() returns.
unsigned& uncaught_count();

// Whether the exception is a forced unwind, such as the one that ends a thread.
bool is_forced_unwind(const _Unwind_Exception& exception);

void* allocate_cxx_exception(std::size_t value_size);

// Turns storage from allocate_cxx_exception() into an exception that counts as uncaught, but has
// not been raised yet. `type` is a std::type_info, or laid out like one.
_Unwind_Exception* prepare_cxx_exception(void* value, const void* type, void (*destructor)(void*));

void begin_cxx_catch(_Unwind_Exception* exception);
void end_cxx_catch();

}  // namespace baton
