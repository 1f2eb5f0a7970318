// Makes a copy of a library ask the loader for a certain address.
#pragma once

#include <link.h>

#include <cstdint>
#include <span>

#pragma GCC visibility push(hidden)
namespace baton::os {

using Segments = std::span<ElfW(Phdr)>;

// Those of an x86-64 library's file. Empty if it is no such thing, or is cut short.
Segments segments_of(std::span<char> file);

// Adds `base` to each address that the loader reads. The copy is only for the loader: it loses its
// sections, and none of it stays executable. False if the library has code that loading would run,
// or relocations of an unknown form.
bool prelink(std::span<char> file, std::uintptr_t base);

}  // namespace baton::os
#pragma GCC visibility pop
