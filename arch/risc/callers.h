// The answers of a CPU's Callers that are the same wherever clang reaches the runtime by a jump,
// and a result arrives in the register that takes the first argument.
#pragma once

#include <cstdint>

namespace baton::risc {

struct CommonCallers {
  // Epilogues are not followed.
  static bool may_be_epilogue(const std::uint8_t*) { return false; }
  static const std::uint8_t* after_epilogues(const std::uint8_t* code, const auto&) { return code; }

  // clang leaves a retained object in its register for the next call. So code that means the result
  // and code that means the argument look alike.
  static bool drops_result(const std::uint8_t*) { return false; }
};

}  // namespace baton::risc
