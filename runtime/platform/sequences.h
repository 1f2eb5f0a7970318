// Restartable sequences: stretches of code that the system abandons if it preempts the thread or
// runs a signal handler there.
#pragma once

#include <cstddef>
#include <optional>

#pragma GCC visibility push(hidden)
namespace baton::os {

// The distance from the thread pointer to the word in which a thread names its present sequence.
// Nothing if the system lacks them.
std::optional<std::ptrdiff_t> find_sequence_word();
// Whether the system abandons this thread's. A library may have taken them over for itself.
bool thread_has_sequences();

// False if the system refuses. It takes many milliseconds where the second gives false.
bool enable_process_barrier();
bool is_barrier_quick_to_enable();
// A full memory fence on every running thread of the process, which also abandons any sequence that
// one is in. False if the system refuses it, which may first happen long after it was enabled.
bool process_barrier();

// The system's number for this thread, and whether the thread with such a number is certain to be
// off the processors. That does for one thread what the barrier does. False if it cannot be told.
int thread_number();
bool is_off_processor(int thread);

}  // namespace baton::os
#pragma GCC visibility pop
