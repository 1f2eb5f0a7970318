// Whether the processor keeps every aligned load whole and in order, and nothing needs to be told.
#pragma once

namespace baton {

#if (defined(__x86_64__) || defined(__i386__)) && !__has_feature(thread_sanitizer)
inline constexpr bool plain_loads_acquire = true;
#else
inline constexpr bool plain_loads_acquire = false;
#endif

}  // namespace baton
