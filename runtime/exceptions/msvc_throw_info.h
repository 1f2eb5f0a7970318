// The tables that tell MSVC's frame handler which clauses can catch an object.
#pragma once

#include <objc/runtime.h>

namespace baton {

struct ThrowTables {
  const void* throw_info;
  const void* base;  // On 64-bit targets, what the references in the tables are relative to.
};

// Nil gives tables that only `@catch (id)` matches. They last for ever, as a std::exception_ptr
// may refer to them.
ThrowTables throw_tables_for(id object);

// Whether `throw_info` came from throw_tables_for().
bool is_object_throw_info(const void* throw_info);

}  // namespace baton
