// Messages to the user, on standard error, each prefixed with "objc: ".
#pragma once

namespace baton {

[[gnu::cold, gnu::format(printf, 1, 2)]] void warn(const char* format, ...);

// Prints the message and a backtrace, then aborts. Locks: any may be held.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void fatal(const char* format, ...);

[[gnu::cold]] void print_backtrace();

}  // namespace baton
