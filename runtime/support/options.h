// Settings that the environment chooses once, at start-up.
#pragma once

#include <optional>
#include <string_view>

#include "platform/os.h"

namespace baton {

struct Options {
  bool help = false;
  bool print_options = false;
  bool zombies = false;
  bool print_leaks = false;
  bool track_objects = false;
  bool record_allocations = false;
  // Null unless they are set and not empty.
  const char* snapshot_signal = nullptr;
  const char* snapshot_folder = nullptr;
  const char* history_classes = nullptr;
  bool print_handoff_stats = false;
  bool print_pool_highwater = false;
  bool debug_missing_pools = false;
  bool atomic_counts = false;
  bool no_allocation_cache = false;
  bool no_near_calls = false;
  bool no_fast_paths = false;
  bool no_handoff = false;
  bool print_barriers = false;
  bool print_loads = false;
  bool print_initializes = false;
  bool print_type_mismatches = false;

  os::Checkers checkers;
  // Whether lifetime operations must take their slow paths, where something is watching.
  bool watch_lifetimes = false;
  // Whether a mode needs to know what becomes of each autorelease. Implies watch_lifetimes.
  bool watch_pools = false;
};

// Written by read_options() before any class loads or any thread counts, and constant afterwards.
extern constinit Options options;

void read_options();

std::string_view trimmed(std::string_view text);

// A switch as people type one. Empty means off; nothing comes back for other text.
std::optional<bool> parse_switch(std::string_view text);

// For synchronisation that a race checker in the user's program cannot see for itself.
inline void announce_release(const void* address) {
  if (options.checkers.races) [[unlikely]]
    os::announce_release(address);
}
inline void announce_acquire(const void* address) {
  if (options.checkers.races) [[unlikely]]
    os::announce_acquire(address);
}

}  // namespace baton
