// Where the program's calls of the runtime go, as its own relocations say.
#pragma once

#include <stdbool.h>

// The slot through which the program calls this function. There must be one.
const void* const* slot_of(const char* name);

// Whether the address lies in a file whose path contains `file`.
bool lies_in(const void* address, const char* file);

static inline bool is_near(const char* name) { return lies_in(*slot_of(name), "/near.so"); }
