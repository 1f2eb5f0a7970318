// Backtraces that are kept for a later report.
#pragma once

#include <span>

namespace baton {

using Trace = std::span<void* const>;

// The caller's backtrace. Equal ones share memory, which is never freed. Once they fill 32 MB, one
// that is new is cut short, and in the end to nothing. Locks: any that comes before `diagnostics`.
const Trace& record_trace();

}  // namespace baton
