// Registers the rows with Google Benchmark. Each is meant to have a process to itself.
#pragma once

namespace baton::bench {

// Their result is the time of one iteration.
void register_speed_rows();

// A memory row's result is its `bytes` counter; a scale row's is its time; that of a cliff of
// time is its `nanoseconds` counter.
void register_size_rows();

}  // namespace baton::bench
