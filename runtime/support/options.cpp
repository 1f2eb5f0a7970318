#include "support/options.h"

#include <algorithm>

#include "support/report.h"

namespace baton {
namespace {

struct Variable {
  const char* name;
  bool Options::* setting;
  const char* meaning;
};

constexpr Variable variables[] = {
    {"OBJC_HELP", &Options::help, "list these variables"},
    {"OBJC_PRINT_OPTIONS", &Options::print_options, "list the ones that are on"},
    {"NSZombieEnabled", &Options::zombies, "never free objects, and report any use of a dead one"},
    {"OBJC_PRINT_LEAKS", &Options::print_leaks,
     "at exit, list the live objects and their retain cycles"},
    {"OBJC_PRINT_HANDOFF_STATS", &Options::print_handoff_stats,
     "at exit, say how many returns skipped the pool, and where they did not"},
    {"OBJC_PRINT_POOL_HIGHWATER", &Options::print_pool_highwater,
     "log the most objects that a thread's pools have held"},
    {"OBJC_DEBUG_MISSING_POOLS", &Options::debug_missing_pools,
     "warn of an autorelease with no pool in place"},
    {"OBJC_PRINT_LOAD_METHODS", &Options::print_loads, "log each +load"},
    {"OBJC_PRINT_INITIALIZE_METHODS", &Options::print_initializes, "log each +initialize"},
    {"OBJC_PRINT_BARRIERS", &Options::print_barriers,
     "log each time a thread loses the right to count without atomic instructions"},
    {"OBJC_ATOMIC_COUNTS", &Options::atomic_counts, "always count with atomic instructions"},
    {"OBJC_DISABLE_ALLOCATION_CACHE", &Options::no_allocation_cache,
     "give each dead object straight back to free()"},
};

bool equals_ignoring_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, [](char typed, char lower) {
    return (typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed) == lower;
  });
}

}  // namespace

constinit Options options;

std::optional<bool> parse_switch(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  text.remove_suffix(text.size() - (text.find_last_not_of(spaces) + 1));
  for (const std::string_view word : {"yes", "y", "true", "on", "1"}) {
    if (equals_ignoring_case(text, word)) return true;
  }
  for (const std::string_view word : {"no", "n", "false", "off", "0", ""}) {
    if (equals_ignoring_case(text, word)) return false;
  }
  return std::nullopt;
}

void read_options() {
  options.atomic_counts = BATON_ATOMIC_COUNTS;
  for (const Variable& variable : variables) {
    const char* text = os::environment_variable(variable.name);
    if (!text) continue;
    if (const auto value = parse_switch(text)) {
      options.*variable.setting |= *value;
    } else {
      warn("ignoring %s=\"%s\": expected YES or NO", variable.name, text);
    }
  }
  if (options.help) {
    warn("set any of these environment variables to YES:");
    for (const Variable& variable : variables) warn("  %-31s %s", variable.name, variable.meaning);
  }
  if (options.print_options) {
    for (const Variable& variable : variables) {
      if (options.*variable.setting) warn("%s is on", variable.name);
    }
  }

  options.checkers = os::detect_checkers();
  options.watch_pools =
      options.print_handoff_stats || options.print_pool_highwater || options.debug_missing_pools;
  const bool debugging = options.zombies || options.print_leaks || options.watch_pools;
  const bool checked = options.checkers.memory || options.checkers.races;
  options.no_allocation_cache |= debugging || options.checkers.memory;
  options.watch_lifetimes = debugging || (checked && !options.checkers.instrumented);
}

}  // namespace baton
