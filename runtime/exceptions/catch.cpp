// Enters and leaves Objective-C handlers, on the C++ runtime's stack of caught exceptions.
#include "exceptions/catch.h"

#include <objc/runtime.h>

#include <initializer_list>
#include <typeinfo>

#include "exceptions/cxx_runtime.h"
#include "exceptions/private_runtimes.h"
#include "exceptions/throw.h"
#include "exceptions/type_info.h"
#include "support/report.h"
#include "support/thread_state.h"

namespace baton {
namespace {

// The C++ runtime cannot stack a foreign exception on another, so a native one stands in for it.
struct StandIn {
  _Unwind_Exception* foreign;
  bool handed_on;  // Rethrown, and so no longer ours to delete.
};

void delete_foreign_exception(void* value) {
  const auto& stand_in = *static_cast<StandIn*>(value);
  if (!stand_in.handed_on) _Unwind_DeleteException(stand_in.foreign);
}

StandIn* stand_in_of(CxxException* caught) {
  if (!caught || !caught->is_native() || caught->type() != &typeid(StandIn)) return nullptr;
  return static_cast<StandIn*>(caught->value());
}

StandIn* begin_foreign_catch(_Unwind_Exception* foreign) {
  CxxException* caught = innermost_caught();
  StandIn* stand_in = stand_in_of(caught);
  if (stand_in && stand_in->foreign == foreign) {
    caught->handler_count++;  // Rethrown and caught again inside its own handler.
  } else {
    stand_in = static_cast<StandIn*>(allocate_cxx_exception(sizeof(StandIn)));
    begin_cxx_catch(prepare_cxx_exception(stand_in, &typeid(StandIn), delete_foreign_exception));
  }
  *stand_in = {foreign, false};
  return stand_in;
}

bool is_value_of(CxxException& caught, const void* value) {
  if (caught.is_native()) return value == caught.value();
  // What __cxa_begin_catch returns for a foreign exception, in libstdc++ and in libc++abi.
  return value == nullptr || value == &caught.unwind + 1;
}

// The exception that was last given to a handler may have ended, inside the handler of another.
void rethrow_if_held_privately(void* value) {
  auto* last = static_cast<_Unwind_Exception*>(this_thread.in_cxx_handler);
  bool any_held = false;
  for (_Unwind_Exception* suspect :
       {last, value ? static_cast<_Unwind_Exception*>(value) - 1 : last}) {
    if (reinterpret_cast<std::uintptr_t>(suspect) % alignof(_Unwind_Exception) != 0) continue;
    CxxException& header = CxxException::of(suspect);
    CaughtStack* stack = private_stack_holding(&header);
    any_held = any_held || stack;
    // Any variable may hold a pointer that merely lies the right distance before an object.
    if (!stack || (suspect != last && !header.is_native()) || !is_value_of(header, value)) continue;
    stack->mark_rethrown(header);
    raise_exception(suspect);
  }
  if (!any_held) this_thread.in_cxx_handler = nullptr;
}

// Gives the exception to raise.
_Unwind_Exception* begin_rethrow() {
  CxxException* caught = innermost_caught();
  if (!caught) fatal("an exception was rethrown, but none is being handled");
  if (StandIn* stand_in = stand_in_of(caught)) {
    stand_in->handed_on = true;
    return stand_in->foreign;
  }
  caught_stack().mark_rethrown(*caught);
  return &caught->unwind;
}

}  // namespace

void note_cxx_handler(_Unwind_Exception* exception) { this_thread.in_cxx_handler = exception; }

void rethrow_if_catch_all_value(void* value) {
  CxxException* caught = innermost_caught();
  if (caught && is_value_of(*caught, value)) raise_exception(begin_rethrow());
  if (this_thread.in_cxx_handler) [[unlikely]]
    rethrow_if_held_privately(value);
}

}  // namespace baton

extern "C" {

id objc_begin_catch(void* unwinders_exception) {
  using namespace baton;
  auto* exception = static_cast<_Unwind_Exception*>(unwinders_exception);
  if (!exception) fatal("objc_begin_catch was given no exception");
  CxxException& header = CxxException::of(exception);
  if (!header.is_native()) return reinterpret_cast<id>(begin_foreign_catch(exception));
  begin_cxx_catch(exception);
  const id* object = thrown_object(header);
  return object ? *object : static_cast<id>(header.value());
}

void objc_end_catch(void) {
  using namespace baton;
  CxxException* caught = innermost_caught();
  if (!caught) fatal("objc_end_catch was called, but no exception is being handled");
  StandIn* stand_in = stand_in_of(caught);
  if (!stand_in || stand_in->handed_on || !is_forced_unwind(*stand_in->foreign)) {
    end_cxx_catch();
    return;
  }
  // A handler cannot stop a thread from ending: the C library would abort. So unwinding goes on.
  stand_in->handed_on = true;
  _Unwind_Exception* forced = stand_in->foreign;
  end_cxx_catch();
  raise_exception(forced);
}

// Ends a @finally block. Its exception, which clang passes, is always the innermost one.
void objc_exception_rethrow(void) { baton::raise_exception(baton::begin_rethrow()); }
}
