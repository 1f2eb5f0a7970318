#include "diagnostics/setup.h"

#include <objc/runtime.h>

#include <algorithm>

#include "classes/objects.h"
#include "platform/inspection.h"
#include "support/memory.h"
#include "support/thread_state.h"
#include "support/watch.h"

namespace baton {
namespace {

// The code of a method, taken to end where the next of its class begins.
os::AddressRange code_of(Class cls, const char* selector) {
  const auto start_of = [](Method method) {
    return reinterpret_cast<std::uintptr_t>(method_getImplementation(method));
  };
  unsigned count = 0;
  Method* methods = class_copyMethodList(cls, &count);
  os::AddressRange code;
  for (Method method : std::span(methods, count)) {
    if (is_same_text(sel_getName(method_getName(method)), selector)) code.begin = start_of(method);
  }
  code.end = code.begin ? code.begin + (1 << 16) : 0;
  for (Method method : std::span(methods, count)) {
    if (start_of(method) > code.begin) code.end = std::min(code.end, start_of(method));
  }
  std::free(static_cast<void*>(methods));
  return code;
}

bool is_on_stack(os::AddressRange code) {
  void* frames[64];
  return std::ranges::any_of(std::span(frames, os::capture_backtrace(frames)), [&](void* frame) {
    return code.contains(reinterpret_cast<std::uintptr_t>(frame));
  });
}

}  // namespace

void watch_setup_start() {
  if (options.track_objects) ++thread_heap().setup_depth;
}

void watch_setup_end() {
  if (options.track_objects) --thread_heap().setup_depth;
}

// Foundation loses a string as it makes the user's defaults, which the first NSLog() does.
bool is_setting_up(id newborn) {
  ThreadHeap& thread = thread_heap();
  if (thread.setup_depth != 0) return true;
  if (newborn && is_same_text(isa_of(newborn)->name, "NSUserDefaults")) {
    thread.class_of_new_defaults = isa_of(newborn);
    return false;
  }
  if (!thread.class_of_new_defaults) return false;
  if (is_on_stack(code_of(thread.class_of_new_defaults->isa, "standardUserDefaults"))) return true;
  thread.class_of_new_defaults = nullptr;
  return false;
}

}  // namespace baton
