#include "diagnostics/leaks.h"

#include "diagnostics/exit_lock.h"
#include "diagnostics/object_graph.h"
#include "diagnostics/ranking.h"

namespace baton {
namespace {

// An object leaves before it is freed, so whoever has the lock may read them all.
// Locks: diagnostics.
constinit Lazy<Set<id>> live_objects;

void print_by_class(const ObjectGraph& graph, bool dies_with_pool, const char* state) {
  NameMap<std::size_t> counts;
  std::size_t total = 0;
  for (const ObjectGraph::Node& node : graph.nodes) {
    if (node.dies_with_pool != dies_with_pool) continue;
    ++counts[node.class_name];
    ++total;
  }
  if (total == 0 && dies_with_pool) return;
  warn("LEAKS: %zu object%s %s%s", total, plural(total), state, total ? ":" : "");
  for (const auto& [name, count] : ranked(counts)) {
    warn("%8zu %.*s", count, static_cast<int>(name.size()), name.data());
  }
}

}  // namespace

void add_live_object(id object) {
  const LockGuard guard(locks.diagnostics);
  live_objects->insert(object);
}

void remove_live_object(id object) {
  const LockGuard guard(locks.diagnostics);
  live_objects->erase(object);
}

void print_leaks() {
  // The graph points at the names of classes and ivars.
  with_lock_at_exit(locks.classes, [] {
    with_lock_at_exit(locks.diagnostics, [] {
      const ObjectGraph graph = snapshot_objects(*live_objects);
      print_by_class(graph, false, "alive at exit");
      print_cycles(graph);
      print_by_class(graph, true, "waiting only for this thread's pools to drain");
    });
  });
}

}  // namespace baton
