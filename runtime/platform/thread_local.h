// How per-thread variables are stored. The CMake option BATON_TLS_MODEL chooses.
#pragma once

#if defined(_WIN32) || defined(BATON_DYNAMIC_TLS)
#define BATON_THREAD_LOCAL constinit thread_local
#else
// Initial-exec needs no call. Such variables must stay small, or dlopen of the runtime fails.
#define BATON_THREAD_LOCAL [[gnu::tls_model("initial-exec")]] constinit thread_local
#endif

namespace baton::os {

// Whether a variable lies at the same distance from every thread's pointer. Restartable sequences
// and the fast paths outside the library rely on that.
#if defined(_WIN32) || defined(BATON_DYNAMIC_TLS)
inline constexpr bool thread_locals_have_fixed_offsets = false;
#else
inline constexpr bool thread_locals_have_fixed_offsets = true;
#endif

}  // namespace baton::os
