// Holds the user's exception hooks, and reports uncaught exceptions.
#include "exceptions/handlers.h"

#include <objc/hooks.h>
#include <objc/objc-exception.h>

#include <atomic>
#include <cstring>

#include "classes/class_state.h"
#include "dispatch/lookup.h"
#include "support/atomic_word.h"
#include "support/report.h"
#include "support/thread_state.h"

extern "C" {
void (*_objc_unexpected_exception)(id exception) = nullptr;
Class (*_objc_class_for_boxing_foreign_exception)(int64_t exception_class) = nullptr;
}

namespace baton {
namespace {

// Not null, because a preprocessor may call the one that it replaced without looking.
id keep_exception(id object) { return object; }

constinit std::atomic<objc_exception_preprocessor> preprocessor = keep_exception;
int match_by_class(Class catch_type, id exception) {
  return descends_from(object_getClass(exception), catch_type);
}

constinit std::atomic<objc_exception_matcher> matcher = match_by_class;
constinit std::atomic<int> apple_compatible = 1;

// Calls the getter `name` only if `object` has one whose type encoding starts with `type`.
void* call_getter(void* object, const char* name, const char* type) {
  id receiver = static_cast<id>(object);
  SEL selector = sel_registerName(name);
  if (!receiver || !has_method(object_getClass(receiver), selector)) return nullptr;
  const char* encoding =
      method_getTypeEncoding(class_getInstanceMethod(object_getClass(receiver), selector));
  if (!encoding) return nullptr;
  if (*encoding == 'r') encoding++;
  if (std::strncmp(encoding, type, std::strlen(type)) != 0) return nullptr;
  return send<void*>(receiver, selector);
}

// Prints a string property, if the object has it in the form that NSException does.
void print_property(id object, const char* name) {
  try {
    if (void* text = call_getter(call_getter(object, name, "@"), "UTF8String", "*"))
      warn("  %s: %s", name, static_cast<const char*>(text));
  } catch (...) {
    warn("  %s: (asking for it threw another exception)", name);
  }
}

}  // namespace

id preprocess_exception(id object) { return preprocessor.load()(object); }

objc_exception_matcher users_matcher() {
  const objc_exception_matcher current = matcher.load();
  return current == match_by_class ? nullptr : current;
}

bool cxx_throws_match_dynamically() { return apple_compatible.load() != 0; }

void report_uncaught(id object) {
  // Acquire, paired with the exchange in objc_setUncaughtExceptionHandler().
  const auto handler = atomic_word::load_acquire(_objc_unexpected_exception);
  // An exception that escapes from the handler comes back here.
  if (handler && !this_thread.in_uncaught_handler) {
    this_thread.in_uncaught_handler = true;
    handler(object);
    this_thread.in_uncaught_handler = false;
  }
  if (object) {
    warn("uncaught exception %p of class %s", static_cast<void*>(object),
         class_getName(object_getClass(object)));
  } else {
    warn("uncaught exception: nil was thrown");
  }
  print_property(object, "name");
  print_property(object, "reason");
  print_backtrace();
}

}  // namespace baton

objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(
    objc_uncaught_exception_handler handler) {
  baton::watch_for_uncaught_exceptions();
  for (;;) {
    const auto previous = baton::atomic_word::load_relaxed(_objc_unexpected_exception);
    if (baton::atomic_word::compare_and_swap(_objc_unexpected_exception, previous, handler))
      return previous;
  }
}

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor function) {
  return baton::preprocessor.exchange(function ? function : baton::keep_exception);
}

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher function) {
  return baton::matcher.exchange(function ? function : baton::match_by_class);
}

int objc_set_apple_compatible_objcxx_exceptions(int enabled) {
  return baton::apple_compatible.exchange(enabled);
}
