// C++ cannot name registers. So this calls functions that return zeros of each kind, and then
// returns, which leaves what they returned where it is.
#include <array>
#include <cstdint>

#include "abi/messengers.h"

namespace {

using Vector [[gnu::vector_size(16)]] = int;

template <typename Result>
Result zero() {
  return {};
}

template <typename... Results>
[[gnu::always_inline]] inline void receive_zeros() {
  const auto receive = []<typename Result>(Result (*function)()) {
    Result (*volatile unknown)() = function;
    unknown();
  };
  (receive(zero<Results>), ...);
}

}  // namespace

// What may come back in memory goes first, since filling that in may use any register.
[[gnu::visibility("hidden")]] long long zero_everywhere() asm("baton_nil_method_any");
long long zero_everywhere() {
  using std::array;
  receive_zeros<array<Vector, 8>, array<double, 8>, array<Vector, 4>, array<double, 4>, Vector,
                array<double, 2>, array<std::intptr_t, 2>>();
  return 0;
}
