// Puts foreign exceptions into objects, and takes them out again.
#include "exceptions/boxing.h"

#include <objc/hooks.h>
#include <objc/objc-arc.h>

#include <utility>

#include "dispatch/lookup.h"
#include "exceptions/cxx_runtime.h"
#include "exceptions/throw.h"
#include "exceptions/uncaught_counts.h"
#include "support/report.h"

namespace baton {
namespace {

SEL box_selector() { return &known_selector<name_exception_with_foreign_exception>; }
SEL rethrow_selector() { return sel_registerName("rethrow"); }

bool makes_boxes(Class cls) {
  return has_method(object_getClass(reinterpret_cast<id>(cls)), box_selector());
}

struct PlainBox {
  Class isa;
  _Unwind_Exception* exception;
};

_Unwind_Exception*& contents(id box) { return reinterpret_cast<PlainBox*>(box)->exception; }

id plain_box_make(Class cls, SEL, _Unwind_Exception* exception) {
  id box = class_createInstance(cls, sizeof(PlainBox));
  if (!box) fatal("no memory to box a foreign exception");
  contents(box) = exception;
  return objc_autorelease(box);
}

void plain_box_rethrow(id box, SEL) {
  if (_Unwind_Exception* exception = std::exchange(contents(box), nullptr)) {
    notice_unboxing(exception);
    raise_exception(exception);
  }
}

void plain_box_dealloc(id box, SEL) {
  if (contents(box)) _Unwind_DeleteException(contents(box));
  object_dispose(box);
}

template <typename Function>
void add_method(Class cls, SEL selector, Function* function, const char* types) {
  class_addMethod(cls, selector, reinterpret_cast<IMP>(reinterpret_cast<void*>(function)), types);
}

Class make_plain_box_class() {
  Class cls = objc_allocateClassPair(nullptr, "BatonForeignException", 0);
  if (!cls) fatal("cannot make the class BatonForeignException");
  add_method(object_getClass(reinterpret_cast<id>(cls)), box_selector(), plain_box_make, "@@:^v");
  add_method(cls, rethrow_selector(), plain_box_rethrow, "v@:");
  add_method(cls, sel_registerName("dealloc"), plain_box_dealloc, "v@:");
  objc_registerClassPair(cls);
  return cls;
}

#if BATON_EHABI || defined(__SEH__)
// No exception can cross these unwinders' own frames.
void watch_for_unboxing(_Unwind_Exception&) {}
#else
_Unwind_Reason_Code raise_unboxed(int, _Unwind_Action, std::uint64_t, _Unwind_Exception* exception,
                                  _Unwind_Context*, void*) {
  exception->private_1 = 0;
  notice_unboxing(exception);
  raise_exception(exception);
}

// The exception may meet none of our frames after it has left the box. But a box calls
// _Unwind_Resume_or_Rethrow, which first calls the stop function if there is one.
void watch_for_unboxing(_Unwind_Exception& exception) {
  exception.private_1 = reinterpret_cast<std::uintptr_t>(raise_unboxed);
}
#endif

}  // namespace

Class box_class_for(const _Unwind_Exception& exception) {
  const auto hook = _objc_class_for_boxing_foreign_exception;
  return hook ? hook(static_cast<int64_t>(exception.exception_class)) : nullptr;
}

Class plain_box_class() {
  static Class cls = make_plain_box_class();
  return cls;
}

id box_exception(Class box_class, _Unwind_Exception* exception) {
  if (!makes_boxes(box_class)) {
    fatal("%s is to box a foreign exception, but lacks +exceptionWithForeignException:",
          class_getName(box_class));
  }
  CxxException& header = CxxException::of(exception);
  if (header.is_native()) {
    caught_stack().uncaught_count--;
    header.findings().scratch = &header;  // The mark that notice_unboxing() looks for.
    watch_for_unboxing(*exception);
  }
  return send<id>(reinterpret_cast<id>(box_class), box_selector(), exception);
}

void rethrow_if_box(id object) {
  Class cls = object_getClass(object);
  if (!cls || !makes_boxes(cls)) return;
  if (has_method(cls, rethrow_selector())) send<void>(object, rethrow_selector());
}

void notice_unboxing(_Unwind_Exception* exception) {
  CxxException& header = CxxException::of(exception);
  if (!header.is_native() || header.findings().scratch != &header) return;
  header.findings().scratch = nullptr;
  stack_counting(header).uncaught_count++;
}

}  // namespace baton
