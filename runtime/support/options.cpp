#include "support/options.h"

#include <algorithm>

#include "support/memory.h"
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
     "at exit, list the objects that nothing reaches, and their retain cycles"},
    {"OBJC_TRACK_OBJECTS", &Options::track_objects,
     "know the live objects, so that a heap snapshot can be written"},
    {"OBJC_RECORD_ALLOCATIONS", &Options::record_allocations,
     "the same, with the backtrace of each allocation"},
    {"OBJC_PRINT_HANDOFF_STATS", &Options::print_handoff_stats,
     "at exit, say how many returns skipped the pool, and where they did not"},
    {"OBJC_PRINT_POOL_HIGHWATER", &Options::print_pool_highwater,
     "log the most objects that a thread's pools have held"},
    {"OBJC_DEBUG_MISSING_POOLS", &Options::debug_missing_pools,
     "warn of an autorelease with no pool in place"},
    {"OBJC_PRINT_LOAD_METHODS", &Options::print_loads, "log each +load"},
    {"OBJC_PRINT_INITIALIZE_METHODS", &Options::print_initializes, "log each +initialize"},
    {"OBJC_PRINT_TYPE_MISMATCHES", &Options::print_type_mismatches,
     "name each method whose types differ from those of one that it overrides"},
    {"OBJC_PRINT_BARRIERS", &Options::print_barriers,
     "log each time a thread loses the right to count without atomic instructions"},
    {"OBJC_ATOMIC_COUNTS", &Options::atomic_counts, "always count with atomic instructions"},
    {"OBJC_DISABLE_ALLOCATION_CACHE", &Options::no_allocation_cache,
     "give each dead object straight back to free()"},
    {"OBJC_DISABLE_HANDOFF", &Options::no_handoff, "leave every returned object in the pool"},
    {"OBJC_DISABLE_NEAR_CALLS", &Options::no_near_calls,
     "leave the program's calls of the runtime as they were linked"},
    {"OBJC_DISABLE_INLINED_CODE", &Options::no_fast_paths,
     "make code that the plugin compiled call the runtime; implies the one above"},
};

struct TextVariable {
  const char* name;
  const char* Options::* setting;
  const char* meaning;
};

constexpr TextVariable text_variables[] = {
    {"OBJC_HEAP_SNAPSHOT_SIGNAL", &Options::snapshot_signal,
     "a signal, such as USR2: write a heap snapshot when it arrives"},
    {"OBJC_HEAP_SNAPSHOT_DIR", &Options::snapshot_folder,
     "a folder for those, instead of the current one"},
    {"OBJC_RECORD_HISTORY", &Options::history_classes,
     "classes, such as Order,Item: show who retained and released a zombie or a leak"},
};

void read_text_options() {
  for (const TextVariable& variable : text_variables) {
    const char* text = os::environment_variable(variable.name);
    if (text && parse_switch(text) != false) options.*variable.setting = copy_string(text);
  }
}

bool equals_ignoring_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, [](char typed, char lower) {
    return (typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed) == lower;
  });
}

}  // namespace

constinit Options options;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  text.remove_suffix(text.size() - (text.find_last_not_of(spaces) + 1));
  return text;
}

std::optional<bool> parse_switch(std::string_view text) {
  text = trimmed(text);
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
  read_text_options();
  if (options.help) {
    warn("set any of these environment variables to YES:");
    for (const Variable& variable : variables) warn("  %-31s %s", variable.name, variable.meaning);
    warn("and these to what they name:");
    for (const TextVariable& variable : text_variables)
      warn("  %-31s %s", variable.name, variable.meaning);
  }
  if (options.print_options) {
    for (const Variable& variable : variables) {
      if (options.*variable.setting) warn("%s is on", variable.name);
    }
    for (const TextVariable& variable : text_variables) {
      if (options.*variable.setting) warn("%s is %s", variable.name, options.*variable.setting);
    }
  }

  options.checkers = os::detect_checkers();
  options.watch_pools =
      options.print_handoff_stats || options.print_pool_highwater || options.debug_missing_pools;
  options.track_objects |=
      options.print_leaks || options.record_allocations || options.snapshot_signal;
  const bool debugging =
      options.zombies || options.track_objects || options.history_classes || options.watch_pools;
  const bool checked = options.checkers.memory || options.checkers.races;
  options.no_allocation_cache |= debugging || options.checkers.memory;
  options.watch_lifetimes = debugging || (checked && !options.checkers.instrumented);
}

}  // namespace baton
