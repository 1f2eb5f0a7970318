#include "diagnostics/handoff_stats.h"

#include <ranges>

#include "diagnostics/exit_lock.h"
#include "diagnostics/frames.h"
#include "diagnostics/ranking.h"

namespace baton {
namespace {

constexpr std::size_t most_sites_shown = 10;

struct Stats {
  unsigned long long taken = 0;
  unsigned long long missed = 0;
  Map<const void*, std::size_t> misses_by_site;
};

// Locks: diagnostics.
constinit Lazy<Stats> stats;

}  // namespace

void count_handoff() {
  const LockGuard guard(locks.diagnostics);
  ++stats->taken;
}

void count_missed_handoff(const void* return_address) {
  const LockGuard guard(locks.diagnostics);
  ++stats->missed;
  ++stats->misses_by_site[return_address];
}

void print_handoff_stats() {
  Vector<std::pair<const void*, std::size_t>> sites;
  with_lock_at_exit(locks.diagnostics, [&sites] {
    const unsigned long long total = stats->taken + stats->missed;
    // Rounded down, so that only a perfect score reads 100.
    warn("HANDOFF: %llu of %llu returns skipped the pool (%llu%%)", stats->taken, total,
         total ? 100 * stats->taken / total : 0);
    sites = ranked(stats->misses_by_site);
  });
  if (!sites.empty()) warn("HANDOFF: the calls whose results went to the pool most often:");
  for (const auto& [site, count] : sites | std::views::take(most_sites_shown)) {
    char place[512];
    describe_call(site, place);
    warn("%8zu %s", count, place);
  }
}

}  // namespace baton
