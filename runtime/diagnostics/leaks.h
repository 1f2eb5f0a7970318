// The report at exit of the objects that nothing reaches.
#pragma once

namespace baton {

// Sends no message, since the program has shut down. Locks: none held.
void print_leaks();

}  // namespace baton
