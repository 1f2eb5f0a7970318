// The personality routines as an unwinder of the Itanium ABI calls them.
#include "exceptions/ehabi.h"

#if !BATON_EHABI
#include "exceptions/boxing.h"
#include "exceptions/personality.h"
#include "exceptions/throw.h"
#include "exceptions/uncaught_counts.h"

using namespace baton;

extern "C" {

_Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, std::uint64_t, _Unwind_Exception*,
                                         _Unwind_Context*);

OBJC_PUBLIC _Unwind_Reason_Code __gnu_objc_personality_v0(int version, _Unwind_Action actions,
                                                          std::uint64_t,
                                                          _Unwind_Exception* exception,
                                                          _Unwind_Context* frame) {
  if (version != 1 || !exception || !frame) return _URC_FATAL_PHASE1_ERROR;
  return objc_personality(actions, exception, frame, Convention::object);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions,
                                                              std::uint64_t,
                                                              _Unwind_Exception* exception,
                                                              _Unwind_Context* frame) {
  if (version != 1 || !exception || !frame) return _URC_FATAL_PHASE1_ERROR;
  return objc_personality(actions, exception, frame, Convention::exception);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions,
                                                                std::uint64_t exception_class,
                                                                _Unwind_Exception* exception,
                                                                _Unwind_Context* frame) {
  if (!exception || !frame) return _URC_FATAL_PHASE1_ERROR;
  notice_unboxing(exception);
  CxxException& header = CxxException::of(exception);
  if (CaughtStack* stack = stack_of_finally_rethrow(header)) {
    stack->mark_rethrown(header);
    // Starting afresh covers finding no handler.
    if (actions & _UA_SEARCH_PHASE) raise_exception(exception);
  }
  prepare_for_cxx_personality(actions, header);
  const _Unwind_Reason_Code result =
      __gxx_personality_v0(version, actions, exception_class, exception, frame);
  follow_cxx_personality(result, header, frame);
  return result;
}

// See raise_exception(). Such a frame has cleanups only in a sanitizer's build.
[[gnu::used]] _Unwind_Reason_Code baton_raiser_personality(int version, _Unwind_Action actions,
                                                           std::uint64_t exception_class,
                                                           _Unwind_Exception* exception,
                                                           _Unwind_Context* frame) {
  if (actions & _UA_SEARCH_PHASE) return _URC_CONTINUE_UNWIND;
  if (actions == _UA_CLEANUP_PHASE) count_for_cxx_handler(CxxException::of(exception));
  if (!_Unwind_GetLanguageSpecificData(frame)) return _URC_CONTINUE_UNWIND;
  return __gxx_personality_v0(version, actions, exception_class, exception, frame);
}
}
#endif
