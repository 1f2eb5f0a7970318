// Giving the program its own copy of some functions. Only for the shared library, with glibc.
#pragma once

#include <functional>

#pragma GCC visibility push(hidden)
namespace baton::os {

// Loads the library that lies at `relative_path` from the runtime's own, next to the program in
// memory, and gives its `symbol`. The library imports from the runtime alone, and has no
// constructors. Null if the program
// is near the runtime already, or anything stands in the way.
void* load_near_program(const char* relative_path, const char* symbol);

struct Redirection {
  const void* from = nullptr;
  const void* to = nullptr;
};

// Whether the program itself imports a function whose name starts so.
bool program_imports(const char* prefix);

// Asks `choose` about each function that the program itself imports, and follows the answer if the
// import leads, or would be bound, to `from`. Where the system refuses, it stays as it is.
void redirect_program_imports(const std::function<Redirection(const char* name)>& choose);

}  // namespace baton::os
#pragma GCC visibility pop
