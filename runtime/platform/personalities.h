// Finding a copy of a language's runtime that is linked into an image. Only for ELF systems.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#pragma GCC visibility push(hidden)
namespace baton::os {

// A number for the image that holds `address`. One that later takes its place has another, unless
// it is laid out alike. 0 if there is no such image.
std::uint64_t identify_image(const void* address);

// This thread's thread-local variables in the image that holds `address`, if any.
std::span<char> thread_local_block(const void* address);

// The value of one of this thread's keys that points at a word equal to `first_word`, or null.
void* find_specific_value_that_holds(const void* first_word);

// Visits the personality routines that this image both uses and holds, until a visit gives true.
// There are none in an image that lacks thread-local variables.
void search_own_personalities(const void* address, const std::function<bool(const void*)>& visit);

}  // namespace baton::os
#pragma GCC visibility pop
