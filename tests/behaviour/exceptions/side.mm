#include "side.h"

#include <exception>

namespace {

int count_in_handler(const Body& body) {
  @try {
    body();
  } @catch (id object) {
    return std::uncaught_exceptions();
  } @catch (...) {
    return std::uncaught_exceptions();
  }
  return -100;
}

void count_in_cleanup(const Body& body, int& count) {
  struct Recorder {
    int& count;
    ~Recorder() { count = std::uncaught_exceptions(); }
  } recorder{count};
  body();
}

void run_with_finally(const Body& body) {
  @try {
    body();
  } @finally {
  }
}

void run_and_rethrow(const Body& body) {
  try {
    body();
  } catch (...) {
    throw;
  }
}

void run_and_rethrow_captured(const Body& body) {
  std::exception_ptr captured;
  try {
    body();
  } catch (...) {
    captured = std::current_exception();
  }
  std::rethrow_exception(captured);
}

int uncaught() { return std::uncaught_exceptions(); }

}  // namespace

extern "C" const Side SIDE = {
    uncaught,         throw_value,      count_in_cxx_handler, count_in_handler,
    count_in_cleanup, run_with_finally, run_and_rethrow,      run_and_rethrow_captured};
