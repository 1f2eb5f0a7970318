// Backtraces that are kept for a later report.
#pragma once

#include <span>

namespace baton {

using Trace = std::span<void* const>;

// The caller's backtrace. Equal ones share memory, which is never freed.
// Locks: any below `diagnostics` may be held.
const Trace& record_trace();

}  // namespace baton
