// Works out what holds each node of the graph. Nothing here recurses: a list may be millions long.
#include <algorithm>

#include "diagnostics/object_graph.h"

namespace baton {
namespace {

using Number = ObjectGraph::Number;
using Node = ObjectGraph::Node;
using Kind = ObjectGraph::Kind;
constexpr auto unreached = ObjectGraph::holder_count;

template <typename IsDropped>
void drop_edges(ObjectGraph& graph, Node& node, IsDropped is_dropped) {
  const auto edges = std::span(graph.edges).subspan(node.first_edge, node.edge_count);
  node.edge_count -= static_cast<Number>(std::ranges::remove_if(edges, is_dropped).size());
}

// If exact edges account for an object's whole count, any other pointer to it does not hold it.
void drop_uncounted_edges(ObjectGraph& graph) {
  Vector<Number> exact(graph.nodes.size());
  for (const ObjectGraph::Edge& edge : graph.edges) exact[edge.target] += edge.is_counted ? 1 : 0;
  const auto is_uncounted = [&](const ObjectGraph::Edge& edge) {
    const Number count = graph.nodes[edge.target].count;
    return !edge.is_counted && count != 0 && exact[edge.target] >= count;
  };
  const auto of_globals = graph.edges_of(graph.nodes[ObjectGraph::globals]);
  std::erase_if(graph.global_variables, [&](const std::uintptr_t& variable) {
    return is_uncounted(
        of_globals[static_cast<std::size_t>(&variable - graph.global_variables.data())]);
  });
  for (Node& node : graph.nodes) drop_edges(graph, node, is_uncounted);
}

void spread(ObjectGraph& graph, Number start, ObjectGraph::Holder holder) {
  graph.nodes[start].holder = holder;
  for (Vector<Number> waiting{start}; !waiting.empty();) {
    const Node& node = graph.nodes[waiting.back()];
    waiting.pop_back();
    for (const ObjectGraph::Edge& edge : graph.edges_of(node)) {
      if (graph.nodes[edge.target].holder != unreached) continue;
      graph.nodes[edge.target].holder = holder;
      waiting.push_back(edge.target);
    }
  }
}

// A stack is full of old pointers into collections, which would hide their real holders.
void drop_stale_paths_from_stacks(ObjectGraph& graph) {
  const auto is_buffer_of_globals = [&](const ObjectGraph::Edge& edge) {
    const Node& target = graph.nodes[edge.target];
    return target.kind == Kind::buffer && target.holder == ObjectGraph::globals;
  };
  for (Node& node : graph.nodes) {
    if (node.holder == ObjectGraph::stacks && node.kind != Kind::object)
      drop_edges(graph, node, is_buffer_of_globals);
  }
}

// A leak starts at an object that nothing points at, or else at the oldest one of a cycle.
void add_leaks(ObjectGraph& graph, ObjectGraph::Holder kind) {
  Vector<Number> leaks;
  Vector<bool> is_pointed_at(graph.nodes.size());
  for (Number number = ObjectGraph::holder_count; number < graph.nodes.size(); ++number) {
    const Node& node = graph.nodes[number];
    if (node.holder != unreached || (node.is_from_setup && kind != ObjectGraph::setup)) continue;
    if (node.kind != Kind::buffer) leaks.push_back(number);
    for (const ObjectGraph::Edge& edge : graph.edges_of(node)) is_pointed_at[edge.target] = true;
  }
  std::ranges::sort(leaks, {}, [&](Number number) {
    return std::pair(static_cast<bool>(is_pointed_at[number]),
                     std::uint64_t{graph.nodes[number].serial});
  });
  const Number name = graph.name_for("(unreachable)");
  Node& holder = graph.nodes[kind];
  holder.holder = kind;
  holder.first_edge = static_cast<Number>(graph.edges.size());
  for (const Number number : leaks) {
    if (graph.nodes[number].holder != unreached) continue;
    graph.edges.push_back({number, name, false});
    ++holder.edge_count;
    spread(graph, number, kind);
  }
}

// The rest of the C heap is of interest only where it leads to an object.
void drop_unrelated_buffers(ObjectGraph& graph) {
  const std::size_t first = graph.first_buffer_of_holders;
  Vector<std::pair<Number, Number>> sources_by_target;
  Vector<Number> waiting;
  for (auto number = static_cast<Number>(first); number < graph.nodes.size(); ++number) {
    for (const ObjectGraph::Edge& edge : graph.edges_of(graph.nodes[number]))
      edge.target < first ? waiting.push_back(number)
                          : sources_by_target.push_back({edge.target, number});
  }
  std::ranges::sort(sources_by_target);
  Vector<bool> leads_to_object(graph.nodes.size());
  while (!waiting.empty()) {
    const Number number = waiting.back();
    waiting.pop_back();
    if (leads_to_object[number]) continue;
    leads_to_object[number] = true;
    for (const auto& [target, source] :
         std::ranges::equal_range(sources_by_target, number, {}, &std::pair<Number, Number>::first))
      waiting.push_back(source);
  }
  for (std::size_t number = first; number < graph.nodes.size(); ++number) {
    if (!leads_to_object[number]) graph.nodes[number].holder = unreached;
  }
}

}  // namespace

void find_holders(ObjectGraph& graph) {
  drop_uncounted_edges(graph);
  for (const auto holder : {ObjectGraph::globals, ObjectGraph::stacks, ObjectGraph::pools})
    spread(graph, holder, holder);
  drop_stale_paths_from_stacks(graph);
  for (const auto kind : {ObjectGraph::nothing, ObjectGraph::setup}) add_leaks(graph, kind);
  drop_unrelated_buffers(graph);
}

}  // namespace baton
