// Setting a thread up at its first slow path, and cleaning up when it ends.
#pragma once

namespace baton {

// Arranges for the thread's pools, tag and cached blocks to be given up when it ends. Called again
// by an exiting thread, it arranges for that to happen once more.
void attach_thread();

}  // namespace baton
