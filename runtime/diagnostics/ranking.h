// Putting the rows of a report in order.
#pragma once

#include <algorithm>
#include <cstddef>

#include "support/containers.h"

namespace baton {

// The entries of a table of counts: the largest count first, and equal counts in the keys' order.
template <typename Table>
auto ranked(const Table& counts) {
  using Row = std::pair<typename Table::key_type, std::size_t>;
  Vector<Row> rows(counts.begin(), counts.end());
  const auto before = [](const Row& a, const Row& b) {
    return a.second != b.second ? a.second > b.second : std::less<>()(a.first, b.first);
  };
  std::sort(rows.begin(), rows.end(), before);
  return rows;
}

inline const char* plural(std::size_t count) { return count == 1 ? "" : "s"; }

}  // namespace baton
