// Checks of the runtime's own invariants, made only in checked builds.
#pragma once

#ifdef BATON_OUTSIDE_LIBRARY
#define BATON_ASSERT(...) void()
#else

#include "support/report.h"

namespace baton {

#ifdef NDEBUG
inline constexpr bool checked_build = false;
#else
inline constexpr bool checked_build = true;
#endif

}  // namespace baton

#define BATON_ASSERT(...)                 \
  (!baton::checked_build || (__VA_ARGS__) \
       ? void()                           \
       : baton::fatal("%s:%d: %s does not hold", __FILE_NAME__, __LINE__, #__VA_ARGS__))
#endif
