// Turning return addresses into lines of a backtrace.
#pragma once

#include <span>
#include <string_view>

namespace baton {

// Writes "-[Class selector]+0x1c (image+0x1234)", or as much of that as is known.
// Locks: any may be held.
void describe_call(const void* return_address, std::span<char> text);

// Writes "-[Class(Category) selector]" if `symbol` is clang's name for a method. That name writes
// each colon as an underscore, so the result is a guess where the names themselves have one.
bool demangle_method(std::string_view symbol, std::span<char> text);

}  // namespace baton
