// Frames of plain C++. The older ABIs cannot mix the two kinds of handler in one file.
#include <exception>

extern "C" {

void throw_int() { throw 7; }

int call_and_catch_int(void (*body)()) {
  try {
    body();
  } catch (int value) {
    return value;
  }
  return 0;
}

int uncaught_cxx_exceptions() { return std::uncaught_exceptions(); }
}
