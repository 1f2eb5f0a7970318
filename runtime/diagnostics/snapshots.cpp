#include "diagnostics/snapshots.h"

#include <objc/runtime.h>

#include <cstdio>

#include "platform/inspection.h"
#include "support/options.h"
#include "support/report.h"
#include "support/thread_state.h"

namespace baton {
namespace {

struct Request {
  os::PrivateFile file;
  std::uintptr_t stack_pointer;
  const char* failure = nullptr;
};

void capture_and_write(void* argument) {
  Request& request = *static_cast<Request*>(argument);
  ObjectGraph graph;
  request.failure = capture_graph(graph, request.stack_pointer);
  if (request.failure) return;
  if (!graph.sees_buffers)
    warn("this malloc's blocks cannot be followed, so the snapshot lacks what collections hold");
  find_holders(graph);
  write_snapshot(graph, request.file);
  request.file.commit();
}

// Its frames lie below `stack_pointer`, and so are not scanned.
[[gnu::noinline, clang::not_tail_called]] bool take_snapshot(const char* path,
                                                             std::uintptr_t stack_pointer) {
  Request request{os::PrivateFile(path), stack_pointer};
  if (!request.file.error() && !with_spare_memory(capture_and_write, &request))
    request.failure = "out of memory";
  const char* failure = request.failure ? request.failure : request.file.error();
  if (failure) warn("cannot write the heap snapshot %s: %s", path, failure);
  return !failure;
}

// Only one thread runs this.
void take_numbered_snapshot() {
  static constinit unsigned number = 0;
  char path[4200];
  std::snprintf(path, sizeof path, "%s%sobjc-%llu-%u.heapsnapshot",
                options.snapshot_folder ? options.snapshot_folder : "",
                options.snapshot_folder ? "/" : "",
                static_cast<unsigned long long>(os::process_number()), ++number);
  if (take_snapshot(path, 0)) warn("wrote the heap snapshot %s", path);
}

}  // namespace

void start_snapshots_on_signal() {
  // A 1 is more likely to mean "on" than SIGHUP.
  const char* name = parse_switch(options.snapshot_signal) ? "" : options.snapshot_signal;
  if (const char* failure = os::call_on_signal(trimmed(name), take_numbered_snapshot))
    warn("ignoring OBJC_HEAP_SNAPSHOT_SIGNAL=\"%s\": %s", options.snapshot_signal, failure);
}

}  // namespace baton

BOOL objc_writeHeapSnapshot_np(const char* path) {
  using namespace baton;
  start_runtime();
  if (!path || !*path || !options.track_objects) {
    warn("%s: %s", __func__,
         options.track_objects ? "there is no path"
                               : "set OBJC_TRACK_OBJECTS=YES before the program starts");
    return NO;
  }
  thread_heap();
  // Puts the callers' registers on the stack.
  __builtin_unwind_init();
  return take_snapshot(path, reinterpret_cast<std::uintptr_t>(__builtin_alloca(1)));
}
