// For a target without restartable sequences, where every count is atomic. x86/sequences.h says
// what these would do.
#pragma once

#include <cstddef>
#include <cstdint>

namespace baton {

struct NoSequences {
  static constexpr bool exist = false;

  std::ptrdiff_t base;
  std::ptrdiff_t offset;

  template <auto...>
  static bool add_if_between(auto&&...) {
    return false;
  }
  template <auto...>
  static bool rebase_if_below(auto&&...) {
    return false;
  }
  template <auto...>
  static void* add_through(auto&&...) {
    return nullptr;
  }
  template <auto...>
  static bool exchange_if_below(auto&&...) {
    return false;
  }
  static std::ptrdiff_t offset_for(std::ptrdiff_t) { return 0; }
  static std::ptrdiff_t offset_of(const void*) { return 0; }
};

}  // namespace baton
