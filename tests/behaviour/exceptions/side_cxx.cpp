#include <exception>

#include "side.h"

void throw_value() { throw 7; }

int count_in_cxx_handler(const Body& body) {
  try {
    body();
  } catch (...) {
    return std::uncaught_exceptions();
  }
  return -100;
}
