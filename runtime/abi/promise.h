// The instruction that follows a call to promise that its result is claimed (docs/handoff.md).
//
// Released binaries hold these bytes, and keep their hand-off through them whatever the layout's
// version. So they never change.
#pragma once

#include <cstdint>

namespace baton::promise {

inline constexpr std::uint8_t x86_64_opcode = 0xa9;  // test $operand, %eax
inline constexpr std::uint32_t x86_64_operand = 0xba70'4c01;
inline constexpr std::uint32_t aarch64_instruction = 0xd297'403f;  // mov xzr, #0xba01

}  // namespace baton::promise
