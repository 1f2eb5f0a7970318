#include "exceptions/uncaught_counts.h"

#include "exceptions/private_runtimes.h"

namespace baton {
namespace {

// What is known of the handler. The mark takes the place of its table, for which a catch clause has
// no use, and which each search that a C++ routine ends overwrites.
enum class Handler : std::uint8_t { ours, ours_with_private_runtime, plain_cxx };

const void* mark_for(CxxException& exception, Handler handler) {
  return reinterpret_cast<char*>(&exception) + static_cast<int>(handler);
}

void mark(CxxException& exception, Handler handler) {
  exception.findings().exception_table = mark_for(exception, handler);
}

bool is_marked(CxxException& exception, Handler handler) {
  return exception.findings().exception_table == mark_for(exception, handler);
}

bool has_our_handler(CxxException& exception) {
  return exception.is_native() && (is_marked(exception, Handler::ours) ||
                                   is_marked(exception, Handler::ours_with_private_runtime));
}

// Otherwise it has met an exception specification, or a function that must not throw.
bool is_bound_for_clause(CxxException& exception) {
  return exception.is_native() && exception.findings().handler_selector > 0;
}

CaughtStack& stack_of_landing_pad(CxxException& exception) {
  return stack_used_by(exception.findings().scratch);
}

// Null if only the handler's runtime counts the exception.
CaughtStack* spare_holder(CxxException& exception) {
  return static_cast<CaughtStack*>(exception.spare_word());
}

void move_spare_count(CxxException& exception, CaughtStack* holder) {
  if (CaughtStack* former = spare_holder(exception)) former->uncaught_count--;
  if (holder) holder->uncaught_count++;
  exception.spare_word() = holder;
}

}  // namespace

CaughtStack& stack_counting(CxxException& exception) {
  if (exception.handler_count < 0) {
    CaughtStack* stack =
        innermost_caught() == &exception ? nullptr : private_stack_holding(&exception);
    return stack ? *stack : caught_stack();
  }
  if (exception.is_made_by_our_runtime()) return caught_stack();
  return stack_used_by(reinterpret_cast<const void*>(exception.unwind.exception_cleanup));
}

void count_for_handler(CxxException& exception, CaughtStack& catcher) {
  if (!is_bound_for_clause(exception)) return;
  CaughtStack& thrower = stack_counting(exception);
  mark(exception, &catcher == &caught_stack() ? Handler::ours : Handler::ours_with_private_runtime);
  exception.spare_word() = &thrower == &catcher ? nullptr : &thrower;
  if (&thrower != &catcher) catcher.uncaught_count++;
}

void count_for_cleanup(CxxException& exception, const void* code) {
  if (!has_our_handler(exception)) return;
  CaughtStack& stack = stack_used_by(code);
  const CaughtStack& catcher =
      is_marked(exception, Handler::ours) ? caught_stack() : stack_of_landing_pad(exception);
  if (&stack != &catcher) move_spare_count(exception, &stack);
}

void drop_spare_count(CxxException& exception) {
  if (!has_our_handler(exception)) return;
  move_spare_count(exception, nullptr);
  exception.findings().exception_table = nullptr;
}

void count_for_cxx_handler(CxxException& exception) {
  if (!is_bound_for_clause(exception) || has_our_handler(exception) ||
      is_marked(exception, Handler::plain_cxx))
    return;
  mark(exception, Handler::plain_cxx);
  CaughtStack& catcher = stack_of_landing_pad(exception);
  stack_counting(exception).uncaught_count--;
  catcher.uncaught_count++;
}

}  // namespace baton
