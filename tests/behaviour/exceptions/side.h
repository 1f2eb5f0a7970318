// One of several images, each with its own C++ runtime, that throw to each other. side.mm and
// side_cxx.cpp are compiled into each, and SIDE names what it exports.
#pragma once

#include <functional>

using Body = std::function<void()>;

struct Side {
  int (*uncaught)();
  void (*throw_value)();
  // Each of these runs the body in a frame of plain C++, or of Objective-C++.
  int (*count_in_cxx_handler)(const Body&);
  int (*count_in_handler)(const Body&);
  void (*count_in_cleanup)(const Body&, int& count);
  void (*run_with_finally)(const Body&);
  void (*run_and_rethrow)(const Body&);
  void (*run_and_rethrow_captured)(const Body&);
};

#pragma GCC visibility push(hidden)
void throw_value();
int count_in_cxx_handler(const Body& body);
#pragma GCC visibility pop
