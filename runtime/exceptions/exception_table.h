// Finds where an exception lands in a function, from its language-specific data area (LSDA).
#pragma once

#include <cstdint>
#include <span>

namespace baton {

// The entry of the type table for one catch clause.
struct CatchType {
  std::uintptr_t address = 0;  // 0 for a clause that catches everything.
  bool indirect = false;       // The type is found through a pointer stored at `address`.
};

struct CatchFilter {
  bool (*accepts)(CatchType type, const void* context);
  const void* context;
};

struct Landing {
  enum class Kind : std::uint8_t { none, cleanup, handler, malformed };
  Kind kind = Kind::none;
  std::uintptr_t pad = 0;
  std::uintptr_t selector = 0;  // Tells the pad which clause matched; 0 for a cleanup.
  CatchType type = {};
};

// Chooses the first clause around `ip` that `filter` accepts, or else the cleanup there. Reads
// nothing outside `table`, and ends whatever the table holds.
Landing find_landing(std::span<const std::uint8_t> table, std::uintptr_t function_start,
                     std::uintptr_t ip, CatchFilter filter);

}  // namespace baton
