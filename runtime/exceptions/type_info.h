// Which catch clauses accept which objects.
#pragma once

#include <objc/runtime.h>

#include "exceptions/cxx_runtime.h"

namespace baton {

// How clang names the type of `@catch (id)`.
inline constexpr char any_object_name[] = "@id";

// Whether `cls` or a superclass has that name. Clauses name their class, which may not be loaded.
bool inherits_from(Class cls, const char* name);

// Whether a clause for the named class, or for `any_object_name`, accepts the object.
bool clause_accepts(const char* name, id object);

// The C++ type of what `@throw` throws.
const void* any_object_type();

// Where the exception keeps its object; null if it is not an Objective-C exception.
id* thrown_object(CxxException& exception);

}  // namespace baton
