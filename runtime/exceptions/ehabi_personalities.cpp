// The personality routines as ARM's unwinder (EHABI) calls them. There a routine also unwinds its
// frame, and knows the handler's frame again by its stack pointer.
#include "exceptions/ehabi.h"

#if BATON_EHABI
#include <optional>
#include <utility>

#include "exceptions/boxing.h"
#include "exceptions/personality.h"
#include "exceptions/throw.h"
#include "exceptions/uncaught_counts.h"

extern "C" {
_Unwind_Reason_Code __gxx_personality_v0(_Unwind_State, _Unwind_Exception*, _Unwind_Context*);
_Unwind_Reason_Code __gnu_unwind_frame(_Unwind_Exception*, _Unwind_Context*);
}

namespace baton {
namespace {

enum CoreRegister : int { r0, r1, r2, ip = 12, sp = 13, pc = 15 };

// None if the frame is only to be unwound: after its cleanup, or for a backtrace, whose `exception`
// is no exception.
std::optional<_Unwind_Action> actions_for(_Unwind_State state, const _Unwind_Exception* exception,
                                          _Unwind_Context* frame) {
  switch (state & (_US_ACTION_MASK | _US_FORCE_UNWIND)) {
    case _US_VIRTUAL_UNWIND_FRAME:
      return _UA_SEARCH_PHASE;
    case _US_UNWIND_FRAME_STARTING:
      return exception->barrier_cache.sp == _Unwind_GetGR(frame, sp)
                 ? _Unwind_Action(_UA_CLEANUP_PHASE | _UA_HANDLER_FRAME)
                 : _UA_CLEANUP_PHASE;
    case _US_UNWIND_FRAME_STARTING | _US_FORCE_UNWIND:
      return _Unwind_Action(_UA_CLEANUP_PHASE | _UA_FORCE_UNWIND);
    default:
      return std::nullopt;
  }
}

_Unwind_Reason_Code leave_frame(_Unwind_Exception* exception, _Unwind_Context* frame) {
  return __gnu_unwind_frame(exception, frame) == _URC_OK ? _URC_CONTINUE_UNWIND : _URC_FAILURE;
}

_Unwind_Reason_Code end_search(_Unwind_Exception* exception, _Unwind_Context* frame) {
  exception->barrier_cache.sp = _Unwind_GetGR(frame, sp);
  return _URC_HANDLER_FOUND;
}

_Unwind_Reason_Code visit_objc_frame(_Unwind_State state, _Unwind_Exception* exception,
                                     _Unwind_Context* frame, Convention convention) {
  if (!exception || !frame) return _URC_FAILURE;
  const std::optional<_Unwind_Action> actions = actions_for(state, exception, frame);
  if (!actions) return leave_frame(exception, frame);
  // That is where libgcc looks for it, when it is asked for the frame's table.
  _Unwind_SetGR(frame, ip, reinterpret_cast<_Unwind_Word>(exception));
  const _Unwind_Reason_Code result = objc_personality(*actions, exception, frame, convention);
  if (result == _URC_HANDLER_FOUND) return end_search(exception, frame);
  return result == _URC_CONTINUE_UNWIND ? leave_frame(exception, frame) : result;
}

[[noreturn]] void raise_afresh(_Unwind_Exception* exception) { raise_exception(exception); }

// LLVM's unwinder cannot set the link register apart from the program counter.
[[gnu::naked]] void call_from(_Unwind_Exception*, _Unwind_Word /*return_address*/,
                              void (*)(_Unwind_Exception*)) {
  asm("mov lr, r1\n bx r2");
}

// No exception can cross the unwinder's own frames, so the frame is made to call raise_afresh().
_Unwind_Reason_Code raise_from(_Unwind_Context* frame, _Unwind_Exception* exception) {
  _Unwind_SetGR(frame, r0, reinterpret_cast<_Unwind_Word>(exception));
  _Unwind_SetGR(frame, r1, _Unwind_GetGR(frame, pc));
  _Unwind_SetGR(frame, r2, reinterpret_cast<_Unwind_Word>(raise_afresh));
  _Unwind_SetGR(frame, pc, reinterpret_cast<_Unwind_Word>(call_from));
  return _URC_INSTALL_CONTEXT;
}

// The C++ routine calls __cxa_begin_cleanup, but an Objective-C++ cleanup ends in _Unwind_Resume
// and not in __cxa_end_cleanup. So the routine gets a list of cleanups that is then dropped.
_Unwind_Reason_Code visit_as_cxx_frame(_Unwind_State state, CxxException& exception,
                                       _Unwind_Context* frame) {
  CaughtStack& stack = caught_stack();
  void* const innermost = std::exchange(stack.innermost_in_cleanup, nullptr);
  const bool is_native = exception.is_native();
  const auto cleanups = is_native ? exception.cleanups : CxxException::Cleanups{};
  const _Unwind_Reason_Code result = __gxx_personality_v0(state, &exception.unwind, frame);
  if (is_native) exception.cleanups = cleanups;
  stack.innermost_in_cleanup = innermost;
  follow_cxx_personality(result, exception, frame);
  return result;
}

_Unwind_Reason_Code visit_objcxx_frame(_Unwind_State state, _Unwind_Exception* exception,
                                       _Unwind_Context* frame) {
  if (!exception || !frame) return _URC_FAILURE;
  const std::optional<_Unwind_Action> actions = actions_for(state, exception, frame);
  if (!actions) return leave_frame(exception, frame);
  notice_unboxing(exception);
  CxxException& header = CxxException::of(exception);
  if (CaughtStack* stack = stack_of_finally_rethrow(header)) {
    if (*actions & _UA_SEARCH_PHASE) return end_search(exception, frame);
    stack->mark_rethrown(header);
    // Starting afresh covers finding no handler.
    if (*actions & _UA_HANDLER_FRAME) return raise_from(frame, exception);
  }
  prepare_for_cxx_personality(*actions, header);
  return visit_as_cxx_frame(state, header, frame);
}

}  // namespace
}  // namespace baton

extern "C" {

OBJC_PUBLIC _Unwind_Reason_Code __gnu_objc_personality_v0(_Unwind_State state,
                                                          _Unwind_Exception* exception,
                                                          _Unwind_Context* frame) {
  return baton::visit_objc_frame(state, exception, frame, baton::Convention::object);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objc_personality_v0(_Unwind_State state,
                                                              _Unwind_Exception* exception,
                                                              _Unwind_Context* frame) {
  return baton::visit_objc_frame(state, exception, frame, baton::Convention::exception);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objcxx_personality_v0(_Unwind_State state,
                                                                _Unwind_Exception* exception,
                                                                _Unwind_Context* frame) {
  return baton::visit_objcxx_frame(state, exception, frame);
}

// See raise_exception().
[[gnu::used]] _Unwind_Reason_Code baton_raiser_personality(_Unwind_State state,
                                                           _Unwind_Exception* exception,
                                                           _Unwind_Context* frame) {
  if (state == _US_UNWIND_FRAME_STARTING)
    baton::count_for_cxx_handler(baton::CxxException::of(exception));
  return baton::leave_frame(exception, frame);
}
}

// Only a function that is all assembly can name its routine.
asm(R"(
  .pushsection .text
  .p2align 2
  .globl baton_raise
  .hidden baton_raise
  .type baton_raise, %function
baton_raise:
  .fnstart
  .personality baton_raiser_personality
  .save {r4, lr}
  push {r4, lr}
  bl _Unwind_RaiseException
  pop {r4, pc}
  .fnend
  .size baton_raise, . - baton_raise
  .popsection)");
#endif
