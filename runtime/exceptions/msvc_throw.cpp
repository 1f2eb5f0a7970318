// Throws objects as MSVC's C++ exceptions, and deals with those that nobody catches.
#include <objc/objc-exception.h>
#include <objc/runtime.h>
#include <windows.h>

#include <atomic>
#include <cstdlib>

#include "exceptions/handlers.h"
#include "exceptions/msvc_throw_info.h"

extern "C" [[noreturn]] void __cdecl terminate();

namespace baton {
namespace {

constexpr DWORD cxx_exception_code = 0xE06D7363;
constexpr ULONG_PTR cxx_exception_version = 0x19930520;
enum Argument { version_argument, value_argument, throw_info_argument, base_argument };
constexpr DWORD argument_count = sizeof(void*) == 8 ? 4 : 3;

// With neither a value nor tables, rethrows the exception that is being handled.
[[noreturn]] void raise_cxx_exception(id* value, ThrowTables tables) {
  const ULONG_PTR arguments[] = {cxx_exception_version, reinterpret_cast<ULONG_PTR>(value),
                                 reinterpret_cast<ULONG_PTR>(tables.throw_info),
                                 reinterpret_cast<ULONG_PTR>(tables.base)};
  RaiseException(cxx_exception_code, EXCEPTION_NONCONTINUABLE, argument_count, arguments);
  std::abort();
}

const id* thrown_object(const EXCEPTION_RECORD& record) {
  const ULONG_PTR* arguments = record.ExceptionInformation;
  if (record.ExceptionCode != cxx_exception_code || record.NumberParameters != argument_count ||
      !is_object_throw_info(reinterpret_cast<const void*>(arguments[throw_info_argument])))
    return nullptr;
  return reinterpret_cast<const id*>(arguments[value_argument]);
}

constinit std::atomic<bool> filter_installed = false;
constinit std::atomic<LPTOP_LEVEL_EXCEPTION_FILTER> next_filter = nullptr;

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* exception) {
  const id* object = thrown_object(*exception->ExceptionRecord);
  try {
    if (object) report_uncaught(*object);
  } catch (id thrown_by_handler) {
    // On 32-bit Windows this filter is not called again for an exception that leaves it.
    report_uncaught(thrown_by_handler);
  }
  if (LPTOP_LEVEL_EXCEPTION_FILTER next = next_filter.load()) return next(exception);
  if (object) std::abort();
  return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void watch_for_uncaught_exceptions() {
  if (!filter_installed.load() && !filter_installed.exchange(true))
    next_filter = SetUnhandledExceptionFilter(on_unhandled_exception);
}

}  // namespace baton

// The thrower's frame, and so `object`, stays on the stack until the handler has ended.
void objc_exception_throw(id object) {
  using namespace baton;
  watch_for_uncaught_exceptions();
  object = preprocess_exception(object);
  raise_cxx_exception(&object, throw_tables_for(object));
}

void objc_exception_rethrow(void) { baton::raise_cxx_exception(nullptr, {}); }

void objc_terminate(void) { terminate(); }
