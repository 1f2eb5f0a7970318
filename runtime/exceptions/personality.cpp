// Decides what an exception does in each Objective-C frame.
#include "exceptions/personality.h"

#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "exceptions/boxing.h"
#include "exceptions/catch.h"
#include "exceptions/exception_table.h"
#include "exceptions/private_runtimes.h"
#include "exceptions/throw.h"
#include "exceptions/type_info.h"
#include "exceptions/uncaught_counts.h"
#include "support/report.h"

namespace baton {
namespace {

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

// An address inside the instruction. A return address may already belong to the next call site.
std::uintptr_t current_instruction(_Unwind_Context* frame) {
#if BATON_EHABI
  return _Unwind_GetIP(frame) - 1;
#else
  int at_instruction = 0;
  const std::uintptr_t ip = _Unwind_GetIPInfo(frame, &at_instruction);
  return at_instruction ? ip : ip - 1;
#endif
}

Landing find_landing_in(_Unwind_Context* frame, const Candidate& candidate) {
  const auto* table = static_cast<const std::uint8_t*>(_Unwind_GetLanguageSpecificData(frame));
  if (!table) return {};
  const std::uintptr_t ip = current_instruction(frame);
  // The unwinder does not know the table's length; no compiler makes one as long as this.
  constexpr std::size_t longest_table = std::size_t{1} << 28;
  const std::uintptr_t function = _Unwind_GetRegionStart(frame);
  const Landing landing = find_landing({table, longest_table}, function, ip, {accepts, &candidate});
  if (landing.kind == Landing::Kind::malformed)
    fatal("the function at %p has a malformed exception table", reinterpret_cast<void*>(function));
  return landing;
}

void remember_landing(CxxException& header, const Landing& landing) {
  header.findings().handler_selector = static_cast<int>(landing.selector);
  header.findings().scratch = reinterpret_cast<void*>(landing.pad);
}

Landing remembered_landing(CxxException& header) {
  return {Landing::Kind::handler, reinterpret_cast<std::uintptr_t>(header.findings().scratch),
          static_cast<std::uintptr_t>(header.findings().handler_selector)};
}

// Ends the exception now, since its handler will not. An object with no other owner is
// autoreleased.
id take_object(_Unwind_Exception* exception, id object) {
  id reference = nullptr;
  objc_initWeakOrNil(&reference, object);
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

}  // namespace

_Unwind_Reason_Code objc_personality(_Unwind_Action actions, _Unwind_Exception* exception,
                                     _Unwind_Context* frame, Convention convention) {
  notice_unboxing(exception);
  const Candidate candidate = describe(exception, actions, convention);
  // As in C++, the search leaves its result in the header. An object needs nothing of the clause.
  CxxException& header = CxxException::of(exception);
  const Landing landing = candidate.object && (actions & _UA_HANDLER_FRAME)
                              ? remembered_landing(header)
                              : find_landing_in(frame, candidate);
  const bool handles = landing.kind == Landing::Kind::handler;
  if (handles && (actions & _UA_SEARCH_PHASE) && header.is_native()) {
    remember_landing(header, landing);
    count_for_handler(header, caught_stack());
  }
  if (actions & _UA_HANDLER_FRAME) drop_spare_count(header);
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

CaughtStack* stack_of_finally_rethrow(CxxException& exception) {
  // In flight, a native exception otherwise has no handler, or is marked as rethrown.
  if (exception.is_native() && exception.handler_count <= 0) return nullptr;
  return innermost_caught() == &exception ? &caught_stack() : private_stack_holding(&exception);
}

void prepare_for_cxx_personality(_Unwind_Action actions, CxxException& exception) {
  // After a `throw;`, which does not pass through the runtime.
  if (actions == _UA_CLEANUP_PHASE && exception.is_native() && exception.handler_count < 0)
    count_for_cxx_handler(exception);
  if (!(actions & (_UA_HANDLER_FRAME | _UA_FORCE_UNWIND))) return;
  // The search has left what the handler is to receive: the thrown value itself, unless that is an
  // object and the clause names a class.
  if (!thrown_object(exception) || exception.findings().adjusted_pointer == exception.value())
    note_cxx_handler(&exception.unwind);
  drop_spare_count(exception);
}

void follow_cxx_personality(_Unwind_Reason_Code result, CxxException& exception,
                            _Unwind_Context* frame) {
  if (!exception.is_native()) return;
  if (result == _URC_HANDLER_FOUND) {
    count_for_handler(exception, stack_used_by(exception.findings().scratch));
  } else if (result == _URC_INSTALL_CONTEXT) {
    count_for_cleanup(exception, reinterpret_cast<const void*>(_Unwind_GetIP(frame)));
  }
}

}  // namespace baton
