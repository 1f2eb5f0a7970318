// Who has retained and released the objects of the classes that options.history_classes names.
// Locks: any that comes before `diagnostics`, for all of these.
#pragma once

#include "abi/class.h"
#include "diagnostics/traces.h"
#include "support/watch.h"

namespace baton {

void start_history(id object);
void add_to_history(id object, CountEvent event, bool may_be_pools);
// A zombie's is kept, until many more have died.
void end_history(id object);

// Equal events, with equal backtraces.
struct Tally {
  const Trace* trace;
  CountEvent event;
  std::size_t times;
};

enum class Suspect : bool { retains, releases };
// Prints them by caller, those that may be at fault first.
void print_tallies(std::span<const Tally> tallies, Suspect suspect);
// False if the object has none.
bool print_history(const void* object, const char* class_name, Suspect suspect);

// Names each class that was asked for and never seen.
void warn_of_unknown_history_classes();

}  // namespace baton
