// Running a method whose integer result is narrower than its sender expects (Fit::widened).
#pragma once

#include <objc/runtime.h>

namespace baton {

// Code that calls what is now the method's, and extends the result. It lasts for ever.
// Locks: classes.
IMP widened_code(Method method);

}  // namespace baton
