// What the cpu.h of every port must declare. Each build checks its own port against this.
// runtime/abi/messengers.h lists what a port's sources must define.
#pragma once

#include <objc/message.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "cpu.h"

#if defined(__GNUSTEP_MSGSEND__) == defined(OBJC_NO_MESSENGERS)
#error "<objc/message.h> must name each CPU whose port has messengers"
#endif

namespace baton::port {

using Code = const std::uint8_t*;

// Pure functions of the code at a return address (docs/handoff.md). They may read only instructions
// that are certain to run. Null and false are always safe.
template <typename T>
concept Sniffer = requires(Code code) {
  // Where the next call returns to, if the result goes straight to it in the commonest way.
  { T::usual(code) } -> std::same_as<Code>;
  // A quick test that is true wherever one of the next three could find something.
  { T::might_match(code) } -> std::same_as<bool>;
  // The same as usual(), for every shape that is known.
  { T::any(code) } -> std::same_as<Code>;
  // Whether the plugin's promise to claim the result comes at once, and whether it comes next.
  { T::is_promise(code) } -> std::same_as<bool>;
  { T::leads_to_promise(code) } -> std::same_as<bool>;
};

// What else is read in callers and methods. Null and false are always safe.
template <typename T>
concept Callers = requires(Code code, Code function, const typename T::Registers& registers) {
  // Where the call of the usual shape that returns to `code` went.
  { T::direct_target(code) } -> std::same_as<Code>;
  // Where the first call from `code` on went, given the registers that calls preserve.
  { T::target_of_next_call(code, registers) } -> std::same_as<Code>;
  // Whether a call to `code` arrives at `function`: by the commonest stub, and by any.
  { T::usually_leads_to(code, function) } -> std::same_as<bool>;
  { T::leads_to(code, function, registers) } -> std::same_as<bool>;
  // Whether `code` may only return the result, and the code that then gets it; else `code`.
  { T::may_be_epilogue(code) } -> std::same_as<bool>;
  { T::after_epilogues(code, registers) } -> std::same_as<Code>;
  // Whether the code at a return address never reads the result.
  { T::drops_result(code) } -> std::same_as<bool>;
  // Whether the function calls nothing.
  { T::is_leaf(function) } -> std::same_as<bool>;
};

// Restartable sequences, which x86/sequences.h describes. NoSequences is always safe.
template <typename T>
concept Sequences = requires(T made, std::uintptr_t& word, void*& place, std::ptrdiff_t offset) {
  typename std::bool_constant<T::exist>;
  made.base = made.offset = offset;
  { T::offset_for(offset) } -> std::same_as<std::ptrdiff_t>;
  { T::offset_of(&word) } -> std::same_as<std::ptrdiff_t>;
  { made.template add_if_between<0, 1, 1>(word) } -> std::same_as<bool>;
  { made.template rebase_if_below<1>(word, word) } -> std::same_as<bool>;
  { made.template add_through<1, 1, 0, 0, 1>(word, place) } -> std::same_as<void*>;
  { made.template exchange_if_below<1, 0, 1>(word, place, place) } -> std::same_as<bool>;
};

template <auto Value>
concept Fact = std::same_as<decltype(Value), bool>;

template <auto Function, typename Type>
concept Declared = std::same_as<decltype(Function), Type*>;

static_assert(Sniffer<cpu::Sniffer>);
static_assert(Callers<cpu::Callers>);
static_assert(Sequences<cpu::Sequences>);

// The code that gets the result of the runtime function with this return address and frame.
static_assert(Declared<cpu::result_receiver, Code(Code, const void*)>);
// Whether the place for a large result is passed before the receiver.
static_assert(Fact<cpu::hidden_pointer_comes_first>);
// Whether a float or a double is left on the x87 stack.
static_assert(Fact<cpu::x87_returns_floating>);
// Whether baton_nil_method_any() is sure to give zero for every result that is not left there.
static_assert(Fact<cpu::has_one_zero>);
// Whether a variadic function is told how many vector registers hold arguments. Any other function
// must then accept a variadic call.
static_assert(Fact<cpu::counts_vector_arguments>);
// Runs once, before the first message.
static_assert(Declared<cpu::prepare_messengers, void()>);
// One turn of a loop that waits for another thread.
static_assert(Declared<cpu::relax, void()>);

}  // namespace baton::port
