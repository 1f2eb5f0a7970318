// Throws objects as C++ exceptions, and deals with those that nobody catches.
#include "exceptions/throw.h"

#include <objc/objc-arc.h>
#include <objc/objc-exception.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "exceptions/boxing.h"
#include "exceptions/catch.h"
#include "exceptions/cxx_runtime.h"
#include "exceptions/handlers.h"
#include "exceptions/type_info.h"
#include "support/report.h"

namespace baton {
namespace {

struct ThrownObject {
  id object;  // First, where handlers look for it.
  // Weak. Older programs dispose of the object in the handler, whatever its count; this tells us.
  id survivor;
};

void release_thrown_object(void* value) {
  auto& thrown = *static_cast<ThrownObject*>(value);
  id survivor = objc_loadWeakRetained(&thrown.survivor);
  objc_destroyWeak(&thrown.survivor);
  objc_release(survivor);  // The reference just loaded,
  objc_release(survivor);  // and the exception's own.
}

id* innermost_caught_object() {
  CxxException* caught = innermost_caught();
  return caught ? thrown_object(*caught) : nullptr;
}

constinit std::atomic<bool> watching = false;
constinit std::atomic<std::terminate_handler> next_terminate_handler = nullptr;

// Reached by an object that C++ code rethrows in vain, or that meets a noexcept function.
[[noreturn]] void on_terminate() {
  if (id* object = innermost_caught_object()) report_uncaught(*object);
  if (std::terminate_handler next = next_terminate_handler.load()) next();
  std::abort();
}

#ifdef __SEH__
constinit std::atomic<void (*)(int)> next_abort_handler = nullptr;

// When a rethrow finds no handler, libgcc's SEH unwinder aborts, without calling std::terminate.
// MinGW clients use that path for `@throw;` and @finally.
void on_abort(int signal) {
  id* object = innermost_caught_object();
  if (object && innermost_caught()->handler_count < 0) report_uncaught(*object);
  const auto next = next_abort_handler.load();
  if (next != SIG_DFL && next != SIG_IGN && next != SIG_ERR) next(signal);
}
#endif

}  // namespace

void watch_for_uncaught_exceptions() {
  if (watching.load() || watching.exchange(true)) return;
  next_terminate_handler = std::set_terminate(on_terminate);
#ifdef __SEH__
  next_abort_handler = std::signal(SIGABRT, on_abort);
#endif
}

_Unwind_Exception* make_object_exception(id object) {
  watch_for_uncaught_exceptions();
  auto* thrown = static_cast<ThrownObject*>(allocate_cxx_exception(sizeof(ThrownObject)));
  thrown->object = object;
  // An object that is being deallocated gets neither reference.
  objc_retain(objc_initWeak(&thrown->survivor, object));
  return prepare_cxx_exception(thrown, any_object_type(), release_thrown_object);
}

// Apart, because the unwinder replays each register that the thrower's frame has saved.
[[gnu::noinline]] static _Unwind_Exception* prepare_throw(id object) {
  // Clang compiles `@throw;` as a throw of whatever the handler received.
  rethrow_if_catch_all_value(object);
  const id* caught = innermost_caught_object();
  if (!caught || *caught != object) object = preprocess_exception(object);
  rethrow_if_box(object);
  return make_object_exception(object);
}

void no_handler_for(_Unwind_Exception* exception) {
  CxxException& header = CxxException::of(exception);
  if (!header.is_native()) {
    fatal("uncaught foreign exception of class %#llx",
          static_cast<unsigned long long>(exception->exception_class));
  }
  begin_cxx_catch(exception);
  id* object = thrown_object(header);
  if (!object) std::terminate();
  report_uncaught(*object);
  std::abort();
}

}  // namespace baton

void objc_exception_throw(id object) { baton::raise_exception(baton::prepare_throw(object)); }

void objc_terminate(void) {
  baton::watch_for_uncaught_exceptions();
  std::terminate();
}
