// Enters and leaves Objective-C handlers, on the C++ runtime's stack of caught exceptions.
#include "exceptions/catch.h"

#include <objc/runtime.h>

#include <typeinfo>

#include "exceptions/cxx_runtime.h"
#include "exceptions/throw.h"
#include "exceptions/type_info.h"
#include "support/report.h"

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

}  // namespace

bool is_catch_all_value(const void* value) {
  CxxException* caught = innermost_caught();
  if (!caught) return false;
  if (caught->is_native()) return value == caught->value();
  // What __cxa_begin_catch returns for a foreign exception, in libstdc++ and in libc++abi.
  return value == nullptr || value == &caught->unwind + 1;
}

void rethrow_innermost() {
  CxxException* caught = innermost_caught();
  if (!caught) fatal("an exception was rethrown, but none is being handled");
  if (StandIn* stand_in = stand_in_of(caught)) {
    stand_in->handed_on = true;
    raise_exception(stand_in->foreign);
  }
  caught->mark_rethrown();
  raise_exception(&caught->unwind);
}

}  // namespace baton

extern "C" {

OBJC_PUBLIC id objc_begin_catch(_Unwind_Exception* exception) {
  using namespace baton;
  if (!exception) fatal("objc_begin_catch was given no exception");
  CxxException& header = CxxException::of(exception);
  if (!header.is_native()) return reinterpret_cast<id>(begin_foreign_catch(exception));
  begin_cxx_catch(exception);
  const id* object = thrown_object(header);
  return object ? *object : static_cast<id>(header.value());
}

OBJC_PUBLIC void objc_end_catch(void) {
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
OBJC_PUBLIC void objc_exception_rethrow(_Unwind_Exception* /*exception*/) {
  baton::rethrow_innermost();
}
}
