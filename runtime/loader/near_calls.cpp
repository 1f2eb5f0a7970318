// Points the program's calls at the near library, because a processor predicts a call better if its
// target is close. Only the shared library has this.
#include <cstring>

#include "fast/near.h"
#include "lifetime/handoff.h"
#include "loader/fast_link.h"
#include "platform/near_library.h"

namespace baton {
namespace {

const fast::NearFunction* find(const fast::NearFunction* function, const char* name) {
  while (function->name && std::strcmp(function->name, name) != 0) ++function;
  return function;
}

// Not at start_runtime(), which may come before this library's turn, when it must not be opened.
[[gnu::constructor]] void start_near_calls() {
  start_runtime();
  if (options.no_near_calls || !allows_fast_paths() || !os::program_imports("objc_")) return;
  const auto* library = static_cast<const fast::NearLibrary*>(
      os::load_near_program("baton/near.so", "baton_near_library"));
  if (!library || library->version != layout::version) return;
  open_link(*library->link);
  const fast::NearFunction* functions = library->functions;
  near_claim =
      reinterpret_cast<id (*)(id)>(find(functions, "objc_retainAutoreleasedReturnValue")->code);
  os::redirect_program_imports([functions](const char* name) {
    const fast::NearFunction* function = find(functions, name);
    return os::Redirection{reinterpret_cast<const void*>(function->replaced),
                           reinterpret_cast<const void*>(function->code)};
  });
}

}  // namespace
}  // namespace baton
