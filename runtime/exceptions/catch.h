// Rethrowing from a handler, on targets with the Itanium unwinding interface.
#pragma once

namespace baton {

// Whether `value` is no object, but what the innermost handler received in place of one.
bool is_catch_all_value(const void* value);

[[noreturn]] void rethrow_innermost();

}  // namespace baton
