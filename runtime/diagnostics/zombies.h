// Zombies: dead objects that keep their memory and take on a class that answers nothing.
#pragma once

#include "abi/class.h"

namespace baton {

// Locks: any that comes before `diagnostics`.
void remember_final_release(id object);

// Locks: none held.
void make_zombie(id object);

// These do nothing for a live object. Locks: any that comes before `diagnostics`.
void report_if_zombie_is_sent(id object, const char* selector);
void report_if_zombie_is_stored_weakly(id object);

}  // namespace baton
