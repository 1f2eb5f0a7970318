// Heap snapshots of the running process.
#pragma once

#include "diagnostics/object_graph.h"
#include "platform/reporting.h"

namespace baton {

// For options.snapshot_signal.
void start_snapshots_on_signal();

// In the .heapsnapshot format of Chrome's DevTools. It names the globals' edges first.
void write_snapshot(ObjectGraph& graph, os::PrivateFile& file);

}  // namespace baton
