// What we need from the C++ runtime, in the form that libstdc++ and libc++abi share.
//
// An Objective-C exception is a C++ exception, so there is one stack of caught exceptions and one
// count of uncaught ones. Which of the two libraries keeps them is known only at run time.
#pragma once

#include <unwind.h>

#include <cstddef>
#include <cstdint>

#include "exceptions/ehabi.h"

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
#if BATON_EHABI
  struct Cleanups {  // Kept by __cxa_begin_cleanup and __cxa_end_cleanup.
    void* next_exception;
    int count;
  } cleanups;
  _Unwind_Exception unwind;

  // What the search for a handler leaves for the second phase and for __cxa_begin_catch.
  struct Findings {
    void* adjusted_pointer;
    int handler_selector;
    const void* exception_table;
    void* scratch;
  };
  Findings& findings() { return *reinterpret_cast<Findings*>(unwind.barrier_cache.bitpattern); }
  void*& spare_word() { return *reinterpret_cast<void**>(unwind.cleanup_cache.bitpattern); }
#else
  int handler_selector;
  void* action_record;
  const void* exception_table;
  void* scratch;  // The landing pad, from the time that a handler is found.
  void* adjusted_pointer;
  _Unwind_Exception unwind;

  CxxException& findings() { return *this; }
  // No C++ routine reads it once the search has ended.
  void*& spare_word() { return action_record; }
#endif

  static CxxException& of(_Unwind_Exception* exception) {
    return *reinterpret_cast<CxxException*>(reinterpret_cast<char*>(exception) -
                                            offsetof(CxxException, unwind));
  }

  // Whether it was thrown by the C++ runtime that this library is bound to, or by a copy of that.
  bool is_native() const;
  // True only if it was not a copy.
  bool is_made_by_our_runtime() const;

  // These two need a native exception. They see through std::rethrow_exception's wrappers.
  void* value();
  const void* type();
};

// The Itanium ABI's __cxa_eh_globals: what one copy of the C++ runtime keeps for a thread.
struct CaughtStack {
  char* innermost_header;
  unsigned uncaught_count;
#if BATON_EHABI
  void* innermost_in_cleanup;
#endif

  // Notes that `innermost` is in flight again, so that leaving its handler does not destroy it.
  void mark_rethrown(CxxException& innermost);
};

// That of the C++ runtime that this library is bound to.
CaughtStack& caught_stack();

// The exception class of its primary exceptions.
std::uint64_t native_class();
bool is_libcxxabi();

// What a CaughtStack points at while `exception`, which is not read, is its innermost.
const void* header_of(const CxxException* exception);

// The exception of the innermost handler of this thread, or null.
CxxException* innermost_caught();

// Whether the exception is a forced unwind, such as the one that ends a thread.
bool is_forced_unwind(const _Unwind_Exception& exception);

void* allocate_cxx_exception(std::size_t value_size);

// Turns storage from allocate_cxx_exception() into an exception that counts as uncaught, but has
// not been raised yet. `type` is a std::type_info, or laid out like one.
_Unwind_Exception* prepare_cxx_exception(void* value, const void* type, void (*destructor)(void*));

void begin_cxx_catch(_Unwind_Exception* exception);
void end_cxx_catch();

}  // namespace baton
