// The recursive locks behind @synchronized. One exists only while it is held or awaited, and is
// found by address alone. So any kind of object can be locked, also while it changes class or dies,
// and having been locked costs an object nothing.
#pragma once

namespace baton {

void enter_monitor(const void* address);
// False if this thread does not hold it.
bool exit_monitor(const void* address);

// In the child of a fork: frees the monitors that other threads held.
void break_monitors();

}  // namespace baton
