// Tells a signal handler from the code that it has interrupted. Only promises need that.
#pragma once

#include <cstdint>

// Unlike __builtin_frame_address(), this costs no frame.
#if defined(__x86_64__)
register std::uintptr_t baton_stack_pointer asm("rsp");
#elif defined(__aarch64__)
register std::uintptr_t baton_stack_pointer asm("sp");
#else
inline constexpr std::uintptr_t baton_stack_pointer = 0;
#endif
