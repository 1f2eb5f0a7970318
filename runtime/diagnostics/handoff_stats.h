// How many returns skipped the pool, and where the others were made. Locks: none held.
#pragma once

namespace baton {

void count_handoff();
void count_missed_handoff(const void* return_address);
void print_handoff_stats();

}  // namespace baton
