#include "diagnostics/leaks.h"

#include <ranges>

#include "diagnostics/frames.h"
#include "diagnostics/history.h"
#include "diagnostics/live_objects.h"
#include "diagnostics/object_graph.h"
#include "diagnostics/ranking.h"
#include "support/options.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr std::size_t most_births_shown = 10;
constexpr std::size_t most_histories_shown = 5;

auto objects_of(const ObjectGraph& graph, ObjectGraph::Holder holder) {
  return graph.nodes | std::views::filter([holder](const ObjectGraph::Node& node) {
           return node.kind == ObjectGraph::Kind::object && node.holder == holder;
         });
}

std::size_t count_objects(const ObjectGraph& graph, ObjectGraph::Holder holder) {
  return static_cast<std::size_t>(std::ranges::distance(objects_of(graph, holder)));
}

void print_by_class(const ObjectGraph& graph, ObjectGraph::Holder holder, const char* state) {
  NameMap<std::size_t> counts;
  for (const ObjectGraph::Node& node : objects_of(graph, holder)) ++counts[graph.names[node.name]];
  const std::size_t total = count_objects(graph, holder);
  warn("LEAKS: %zu object%s %s%s", total, plural(total), state, total ? ":" : "");
  for (const auto& [name, count] : ranked(counts)) {
    warn("%8zu %.*s", count, static_cast<int>(name.size()), name.data());
  }
}

// The runtime's own frames differ between a class's first instance and the others.
std::string_view bytes_beyond_runtime(Trace trace) {
  while (!trace.empty() && locate_frame(trace.front()).is_runtimes()) trace = trace.subspan(1);
  return {reinterpret_cast<const char*>(trace.data()), trace.size_bytes()};
}

void print_births(const ObjectGraph& graph) {
  Map<const Trace*, const Trace*> first_alike;
  NameMap<const Trace*> by_bytes;
  Map<const Trace*, std::size_t> counts;
  Map<const Trace*, const char*> classes;  // Null if there are several.
  for (const ObjectGraph::Node& node : objects_of(graph, ObjectGraph::nothing)) {
    if (!node.birth) continue;
    const Trace*& birth = first_alike[node.birth];
    if (!birth)
      birth = by_bytes.emplace(bytes_beyond_runtime(*node.birth), node.birth).first->second;
    const bool is_new_or_same = counts[birth]++ == 0 || classes[birth] == graph.names[node.name];
    classes[birth] = is_new_or_same ? graph.names[node.name] : nullptr;
  }
  const auto births = ranked(counts);
  for (const auto& [trace, count] : births | std::views::take(most_births_shown)) {
    warn("LEAKS: %zu of %s, allocated at:", count,
         classes[trace] ? classes[trace] : "several classes");
    print_frames(*trace);
  }
  if (births.size() > most_births_shown)
    warn("LEAKS: and at %zu more places", births.size() - most_births_shown);
}

// Those that start a leak come first: the others are only held by them.
void print_histories(const ObjectGraph& graph) {
  Vector<const void*> shown;
  const auto show = [&](const ObjectGraph::Node& node) {
    if (shown.size() < most_histories_shown && std::ranges::count(shown, node.key) == 0 &&
        print_history(disguised(node.key), graph.names[node.name], Suspect::retains))
      shown.push_back(node.key);
  };
  for (const ObjectGraph::Edge& edge : graph.edges_of(graph.nodes[ObjectGraph::nothing]))
    show(graph.nodes[edge.target]);
  std::ranges::for_each(objects_of(graph, ObjectGraph::nothing), show);
}

}  // namespace

void print_leaks() {
  ObjectGraph graph;
  if (const char* failure = capture_graph(graph, os::stack_pointer_before_exit()))
    return warn("no report: %s", failure);
  find_holders(graph);
  if (!graph.sees_buffers)
    warn("LEAKS: this malloc's blocks cannot be followed, so what collections hold is listed too");
  print_by_class(graph, ObjectGraph::nothing, "alive at exit that nothing reaches");
  print_cycles(graph);
  print_births(graph);
  if (options.history_classes) print_histories(graph);
  const std::size_t by_globals = count_objects(graph, ObjectGraph::globals);
  const std::size_t by_stacks = count_objects(graph, ObjectGraph::stacks);
  if (by_globals + by_stacks != 0)
    warn("LEAKS: globals still hold %zu, and stacks %zu", by_globals, by_stacks);
  if (const std::size_t count = count_objects(graph, ObjectGraph::setup))
    warn("LEAKS: set-up that runs only once, such as +initialize, left %zu behind", count);
  if (count_objects(graph, ObjectGraph::pools) != 0)
    print_by_class(graph, ObjectGraph::pools, "waiting in autorelease pools");
}

}  // namespace baton
