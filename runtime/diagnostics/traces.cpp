#include "diagnostics/traces.h"

#include <algorithm>

#include "support/containers.h"
#include "support/locks.h"

namespace baton {
namespace {

// Keyed by the bytes of the frames. Locks: diagnostics.
constinit Lazy<NameMap<const Trace*>> traces;
constinit std::size_t bytes_kept = 0;

constexpr std::size_t most_bytes = std::size_t{32} << 20;
constexpr std::size_t short_trace = 10;

std::string_view bytes_of(Trace trace) {
  return {reinterpret_cast<const char*>(trace.data()), trace.size_bytes()};
}

}  // namespace

const Trace& record_trace() {
  void* frames[40];
  Trace current(frames, os::capture_backtrace(frames));
  const LockGuard guard(locks.diagnostics);
  if (const Trace* known = find_or_zero(*traces, bytes_of(current))) return *known;
  if (bytes_kept > most_bytes) {
    current =
        current.first(bytes_kept > 2 * most_bytes ? 0 : std::min(current.size(), short_trace));
    if (const Trace* known = find_or_zero(*traces, bytes_of(current))) return *known;
  }
  bytes_kept += current.size_bytes() + 100;
  void** copy = allocate_array<void*>(current.size());
  std::ranges::copy(current, copy);
  const Trace* kept = create<Trace>(copy, current.size());
  traces->emplace(bytes_of(*kept), kept);
  return *kept;
}

}  // namespace baton
