// Turning return addresses into lines of a backtrace.
#pragma once

#include <span>
#include <string_view>

namespace baton {

struct Frame {
  char function[256];  // As "-[Class selector]"; empty if it is unknown.
  char image[128];
  char place[144];    // As "image+0x1234".
  const void* start;  // Of the function, or null.

  // A function of the runtime's own that has no name in its API.
  bool is_internal() const;
  // That, or any other in the runtime's shared library.
  bool is_runtimes() const;
};
// Locks: any may be held.
Frame locate_frame(const void* return_address);

// Writes "-[Class selector]+0x1c (image+0x1234)", or as much of that as is known.
// Locks: any may be held.
void describe_call(const void* return_address, std::span<char> text);

// Writes "-[Class(Category) selector]" if `symbol` is clang's name for a method. That name writes
// each colon as an underscore, so the result is a guess where the names themselves have one.
bool demangle_method(std::string_view symbol, std::span<char> text);

void print_frames(std::span<void* const> frames, int indent);

}  // namespace baton
