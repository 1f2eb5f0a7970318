// A copy may have no symbols, but its image's unwind tables name its personality
// routine. Given an exception with nowhere to land, that puts it on the copy's stack and calls the
// exception's own terminate handler. That shows which thread-local variable the stack is.
#include "exceptions/private_runtimes.h"

#include <atomic>
#include <csetjmp>
#include <cstdint>
#include <typeinfo>
#include <utility>

#include "platform/os.h"
#include "platform/personalities.h"
#include "support/thread_state.h"

namespace baton {

CaughtStack* private_stack_holding(const CxxException* exception) {
  auto* stack = static_cast<CaughtStack*>(os::find_thread_local_word(header_of(exception)));
  return stack == &caught_stack() ? nullptr : stack;
}

#ifdef __SEH__
// There, a private copy cannot catch objects.
CaughtStack& stack_used_by(const void*) { return caught_stack(); }
#else
namespace {

struct Probe {
  CxxException exception;  // First, so that the terminate handler finds the rest.
  const void* personality;
  std::jmp_buf way_back;
  bool was_caught;
};

[[noreturn]] void end_probe() {
  auto* exception = static_cast<_Unwind_Exception*>(this_thread.in_cxx_handler);
  auto& probe = reinterpret_cast<Probe&>(CxxException::of(exception));
  probe.was_caught = true;
  std::longjmp(probe.way_back, 1);
}

// The routine is shown a frame whose table has no call sites. One of C++ terminates for that, and
// one of another language returns.
#if BATON_EHABI
_Unwind_Reason_Code present_in(_Unwind_Context* frame, void* context) {
  // No routine and no unwinding instructions come first.
  static constexpr std::uint32_t empty_table[] = {0, 0x00b0b0b0, 0x0001ffff};
  Probe& probe = *static_cast<Probe*>(context);
  probe.exception.unwind.pr_cache.ehtp = const_cast<std::uint32_t*>(empty_table);
  using Personality = _Unwind_Reason_Code (*)(_Unwind_State, _Unwind_Exception*, _Unwind_Context*);
  if (setjmp(probe.way_back) != 0) return _URC_END_OF_STACK;
  reinterpret_cast<Personality>(const_cast<void*>(probe.personality))(
      _US_UNWIND_FRAME_STARTING, &probe.exception.unwind, frame);
  return _URC_END_OF_STACK;
}

// LLVM's unwinder, which comes with libc++abi, would not take the table from the exception.
void present(Probe& probe) {
  if (is_libcxxabi()) return;
  // A stub may lead to our own routine, which sets this aside and is then jumped out of.
  void* const in_cleanup = caught_stack().innermost_in_cleanup;
  _Unwind_Backtrace(present_in, &probe);
  caught_stack().innermost_in_cleanup = in_cleanup;
}
#else
extern "C" [[gnu::used, gnu::visibility("hidden")]] const std::uint8_t baton_empty_table[] = {
    0xff, 0xff, 0x01, 0x00};

_Unwind_Reason_Code present_in(_Unwind_Context* frame, void* context) {
  if (_Unwind_GetLanguageSpecificData(frame) != baton_empty_table) return _URC_NO_REASON;
  Probe& probe = *static_cast<Probe*>(context);
  _Unwind_Exception& exception = probe.exception.unwind;
  if (setjmp(probe.way_back) != 0) return _URC_END_OF_STACK;
  reinterpret_cast<_Unwind_Personality_Fn>(const_cast<void*>(probe.personality))(
      1, _UA_CLEANUP_PHASE, exception.exception_class, &exception, frame);
  return _URC_END_OF_STACK;
}

[[gnu::noinline, clang::disable_tail_calls]] void present(Probe& probe) {
  asm(".cfi_lsda 0x1b, baton_empty_table");
  _Unwind_Backtrace(present_in, &probe);
}
#endif

// Null unless the routine is that of a C++ runtime like ours.
CaughtStack* stack_behind(const void* personality) {
  Probe probe{};
  probe.personality = personality;
  probe.exception.type_or_primary = const_cast<std::type_info*>(&typeid(int));
  probe.exception.terminate_handler = end_probe;
  probe.exception.unwind.exception_class = native_class();
  void* const outer = std::exchange(this_thread.in_cxx_handler, &probe.exception.unwind);
  present(probe);
  this_thread.in_cxx_handler = outer;
  if (!probe.was_caught) return nullptr;
  const void* header = header_of(&probe.exception);
  auto* stack = static_cast<CaughtStack*>(os::find_thread_local_word(header));
  // Some builds keep it under a key, and it must be put back in any case.
  if (!stack) stack = static_cast<CaughtStack*>(os::find_specific_value_that_holds(header));
  if (!stack) return nullptr;
  stack->innermost_header = static_cast<char*>(probe.exception.next_caught);
  stack->uncaught_count++;
  return stack;
}

// What is known of recent images: the high bits of an image's number, and below them 0 if it has no
// copy, or else one more than the offset of its stack among its thread-local variables. Relaxed, as
// each word stands alone.
constinit std::atomic<std::uint64_t> known_images[64]{};
constexpr std::uint64_t place_mask = (1 << 24) - 1;

std::uintptr_t offset_in(std::span<char> block, const CaughtStack* stack) {
  return reinterpret_cast<std::uintptr_t>(stack) - reinterpret_cast<std::uintptr_t>(block.data());
}

[[gnu::noinline]] CaughtStack* find_private_stack(const void* code, std::uint64_t image) {
  // The image that holds the runtime is bound as the runtime is.
  if (image == os::identify_image(known_images)) return nullptr;
  CaughtStack* found = nullptr;
  os::search_own_personalities(code, [&](const void* personality) {
    os::thread_local_block(code);  // So that the probe's search includes it.
    CaughtStack* stack = stack_behind(personality);
    // The routine may be a stub that leads to another image.
    const std::span<char> own = os::thread_local_block(code);
    if (stack != &caught_stack() && offset_in(own, stack) < own.size()) found = stack;
    return found != nullptr;
  });
  return found;
}

}  // namespace

CaughtStack& stack_used_by(const void* code) {
  const std::uint64_t image = os::identify_image(code);
  std::atomic<std::uint64_t>& entry = known_images[(image >> 32) % std::size(known_images)];
  const std::uint64_t known = entry.load(std::memory_order_relaxed) ^ (image & ~place_mask);
  if (known == 0 || image == 0) [[likely]]
    return caught_stack();
  if (char* block = known <= place_mask ? os::thread_local_block(code).data() : nullptr)
    return *reinterpret_cast<CaughtStack*>(block + known - 1);

  CaughtStack* stack = find_private_stack(code, image);
  const std::uint64_t place = stack ? offset_in(os::thread_local_block(code), stack) + 1 : 0;
  if (place <= place_mask) entry.store((image & ~place_mask) | place, std::memory_order_relaxed);
  return stack ? *stack : caught_stack();
}
#endif

}  // namespace baton
