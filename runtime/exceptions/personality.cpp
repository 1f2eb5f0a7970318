// The personality routines, which the unwinder asks what to do in each Objective-C frame.
#include <objc/objc-arc.h>
#include <objc/runtime.h>
#include <unwind.h>

#include <cstdint>

#include "exceptions/boxing.h"
#include "exceptions/catch.h"
#include "exceptions/cxx_runtime.h"
#include "exceptions/exception_table.h"
#include "exceptions/throw.h"
#include "exceptions/type_info.h"
#include "support/report.h"

extern "C" _Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, std::uint64_t,
                                                    _Unwind_Exception*, _Unwind_Context*);

namespace baton {
namespace {

// What a handler expects to be given.
enum class Convention : std::uint8_t {
  exception,  // gnustep-1.7 and later, which call objc_begin_catch and objc_end_catch.
  object,     // Earlier ABIs and GCC's, which never say that a handler has ended.
};

// What the clauses of a frame are matched against.
struct Candidate {
  const id* object = nullptr;
  Class box_class = nullptr;
  bool enters_catch_all = false;
};

Candidate describe(_Unwind_Exception* exception, _Unwind_Action actions, Convention convention) {
  // In GCC's ABI a catch-all may be `@catch (id)`, and nothing could resume a forced unwind there.
  if (actions & _UA_FORCE_UNWIND) return {.enters_catch_all = convention == Convention::exception};
  if (!(actions & (_UA_SEARCH_PHASE | _UA_HANDLER_FRAME))) return {};
  const id* object = thrown_object(CxxException::of(exception));
  return {object, object ? nullptr : box_class_for(*exception), true};
}

// Objective-C frames give the type of a clause as the name of its class.
const char* clause_name(CatchType type) {
  return type.indirect ? *reinterpret_cast<const char* const*>(type.address)
                       : reinterpret_cast<const char*>(type.address);
}

bool accepts(CatchType type, const void* context) {
  const auto& candidate = *static_cast<const Candidate*>(context);
  const char* name = clause_name(type);
  if (!name) return candidate.enters_catch_all;
  if (candidate.object) return clause_accepts(name, *candidate.object);
  return inherits_from(candidate.box_class, name);
}

Landing find_landing_in(_Unwind_Context* frame, const Candidate& candidate) {
  const auto* table = static_cast<const std::uint8_t*>(_Unwind_GetLanguageSpecificData(frame));
  if (!table) return {};
  int at_instruction = 0;
  std::uintptr_t ip = _Unwind_GetIPInfo(frame, &at_instruction);
  if (!at_instruction) ip--;  // A return address may already belong to the next call site.
  // The unwinder does not know the table's length; no compiler makes one as long as this.
  constexpr std::size_t longest_table = std::size_t{1} << 28;
  const std::uintptr_t function = _Unwind_GetRegionStart(frame);
  const Landing landing = find_landing({table, longest_table}, function, ip, {accepts, &candidate});
  if (landing.kind == Landing::Kind::malformed)
    fatal("the function at %p has a malformed exception table", reinterpret_cast<void*>(function));
  return landing;
}

// Ends the exception now, since its handler will not. An object with no other owner is
// autoreleased.
id take_object(_Unwind_Exception* exception, id object) {
  id reference = nullptr;
  objc_initWeak(&reference, object);
  id owned = objc_loadWeakRetained(&reference);
  objc_destroyWeak(&reference);
  begin_cxx_catch(exception);
  end_cxx_catch();
  if (owned && object_getRetainCount_np(owned) == 1) return objc_autorelease(owned);
  objc_release(owned);
  return object;
}

void* handler_argument(_Unwind_Exception* exception, const Candidate& candidate, CatchType clause,
                       Convention convention) {
  if (convention == Convention::object) {
    if (candidate.object) return take_object(exception, *candidate.object);
    return box_exception(candidate.box_class ? candidate.box_class : plain_box_class(), exception);
  }
  if (candidate.object || !clause_name(clause)) return exception;
  return make_object_exception(box_exception(candidate.box_class, exception));
}

_Unwind_Reason_Code objc_personality(int version, _Unwind_Action actions,
                                     _Unwind_Exception* exception, _Unwind_Context* frame,
                                     Convention convention) {
  if (version != 1 || !exception || !frame) return _URC_FATAL_PHASE1_ERROR;
  notice_unboxing(exception);
  const Candidate candidate = describe(exception, actions, convention);
  const Landing landing = find_landing_in(frame, candidate);
  const bool handles = landing.kind == Landing::Kind::handler;
  if (actions & _UA_SEARCH_PHASE) return handles ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
  if (landing.kind == Landing::Kind::none) return _URC_CONTINUE_UNWIND;

  void* argument =
      handles ? handler_argument(exception, candidate, landing.type, convention) : exception;
  _Unwind_SetGR(frame, __builtin_eh_return_data_regno(0),
                reinterpret_cast<std::uintptr_t>(argument));
  _Unwind_SetGR(frame, __builtin_eh_return_data_regno(1), landing.selector);
  _Unwind_SetIP(frame, landing.pad);
  return _URC_INSTALL_CONTEXT;
}

// In Objective-C++, clang ends a @finally block by raising the exception directly, and then calls
// __cxa_end_catch, which would destroy it in flight. Turns that into a proper rethrow.
void repair_finally_rethrow(_Unwind_Action actions, CxxException& exception) {
  if (innermost_caught() != &exception) return;
  if (exception.is_native() && exception.handler_count < 0) return;
  // Starting afresh also covers finding no handler, for which clang's code has no path.
  if (actions & _UA_SEARCH_PHASE) rethrow_innermost();
  exception.mark_rethrown();
}

}  // namespace
}  // namespace baton

extern "C" {

OBJC_PUBLIC _Unwind_Reason_Code __gnu_objc_personality_v0(int version, _Unwind_Action actions,
                                                          std::uint64_t,
                                                          _Unwind_Exception* exception,
                                                          _Unwind_Context* frame) {
  return baton::objc_personality(version, actions, exception, frame, baton::Convention::object);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objc_personality_v0(int version, _Unwind_Action actions,
                                                              std::uint64_t,
                                                              _Unwind_Exception* exception,
                                                              _Unwind_Context* frame) {
  return baton::objc_personality(version, actions, exception, frame, baton::Convention::exception);
}

OBJC_PUBLIC _Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action actions,
                                                                std::uint64_t exception_class,
                                                                _Unwind_Exception* exception,
                                                                _Unwind_Context* frame) {
  if (!exception || !frame) return _URC_FATAL_PHASE1_ERROR;
  baton::notice_unboxing(exception);
  baton::repair_finally_rethrow(actions, baton::CxxException::of(exception));
  return __gxx_personality_v0(version, actions, exception_class, exception, frame);
}
}
