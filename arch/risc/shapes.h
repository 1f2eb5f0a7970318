// What the sniffers of RISC-V and ARM share: following decoded instructions from a return address
// to the next call. On both a result arrives in the register that takes the first argument.
//
// A `Set` of instructions has:
//   decode(code)     the Step there, reading no byte beyond that instruction
//   result, pc       registers' numbers
//   frame_bases      a mask of the registers by which a frame may be addressed
#pragma once

#include <bit>
#include <cstdint>

namespace baton::risc {

using Code = const std::uint8_t*;

// Instructions are little-endian whatever the order of data. The type tells the compiler that they
// are aligned, without which it would read RISC-V code a byte at a time.
inline std::uint32_t fetch_half(Code code) {
  using Half [[gnu::may_alias]] = std::uint16_t;
  const std::uint16_t half = *reinterpret_cast<const Half*>(code);
  return std::endian::native == std::endian::little ? half : __builtin_bswap16(half);
}

constexpr std::uint32_t field(std::uint32_t bits, int first, int width) {
  return (bits >> first) & ((1U << width) - 1);
}

constexpr std::int32_t sign_extend(std::uint32_t bits, int width) {
  return static_cast<std::int32_t>(bits << (32 - width)) >> (32 - width);
}

enum class Action : std::uint8_t {
  unknown,
  move,           // operand = source
  set,            // operand = value
  set_top,        // The upper half of operand = value
  add,            // operand = source + value
  add_register,   // operand = source + the register whose number is value
  compute,        // operand = some function of source
  load,           // operand = the word at source + value
  store,          // The word at source + value = operand
  jump,           // To next
  call,           // To a fixed address
  call_register,  // To source
};

// Only ARM's decoder fills in `value`, and says which sum an instruction makes.
struct Step {
  Action action = Action::unknown;
  Code next = nullptr;
  unsigned operand = 0;
  unsigned source = 0;
  std::uint32_t value = 0;

  bool calls() const { return action >= Action::call; }
  bool writes() const { return action >= Action::move && action <= Action::load; }
};

// Shows `visit` each step before the next call, and returns that call. Gives an unknown step if
// anything might come in between, or if `visit` returns false.
template <typename Set, typename Visit>
[[gnu::always_inline]] inline Step walk_to_call(Code code, Visit visit) {
  constexpr int most_steps = 12;
  for (int i = 0; i < most_steps; ++i) {
    const Step step = Set::decode(code);
    if (step.calls()) return step;
    const bool leaves = step.writes() && step.operand == Set::pc;
    if (step.action == Action::unknown || leaves || !visit(code, step)) break;
    code = step.next;
  }
  return {};
}

// Where the result is, while a caller moves it between its registers and its frame.
template <typename Set>
class ResultTracker {
 public:
  // False if the step touches other memory, or loses the result.
  bool follow(const Step& step) {
    const bool from_frame = has(frame_bases_, step.source);
    switch (step.action) {
      case Action::jump:
        return true;
      case Action::store:
        spilled_ = true;
        return from_frame && has(holders_, step.operand);
      case Action::load:
        if (step.source == Set::pc) break;  // A constant, such as a long call's target.
        assign(holders_, step.operand, true);
        return from_frame && spilled_;
      default:
        break;
    }
    assign(holders_, step.operand, step.action == Action::move && has(holders_, step.source));
    assign(frame_bases_, step.operand, from_frame && step.action != Action::set);
    return holders_ != 0 || spilled_;
  }

  bool is_first_argument() const { return has(holders_, Set::result); }

 private:
  static bool has(std::uint32_t mask, unsigned number) { return (mask >> number) & 1; }
  static void assign(std::uint32_t& mask, unsigned number, bool value) {
    mask = (mask & ~(1U << number)) | std::uint32_t{value} << number;
  }

  std::uint32_t holders_ = 1U << Set::result;
  std::uint32_t frame_bases_ = Set::frame_bases;
  bool spilled_ = false;
};

// Where the next call returns to, if the result is its first argument; otherwise null.
template <typename Set>
[[gnu::noinline]] Code claim_site_after(Code code) {
  ResultTracker<Set> tracker;
  const Step call =
      walk_to_call<Set>(code, [&](Code, const Step& step) { return tracker.follow(step); });
  return tracker.is_first_argument() ? call.next : nullptr;
}

}  // namespace baton::risc
