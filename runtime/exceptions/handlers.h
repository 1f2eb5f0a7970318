// The user's exception hooks and the report of an uncaught exception, for every back end.
#pragma once

#include <objc/objc-exception.h>

namespace baton {

// Returns the object to throw in place of `object`.
id preprocess_exception(id object);

// Null unless the program has set one.
objc_exception_matcher users_matcher();

// Whether an object thrown with a static type is still caught by its real class.
bool cxx_throws_match_dynamically();

// Calls the user's handler, which need not return, and then prints what was thrown and where.
void report_uncaught(id object);

// Makes uncaught objects that the system notices before we do reach report_uncaught().
// Each back end defines it.
void watch_for_uncaught_exceptions();

}  // namespace baton
