// Nodes and edges are rows of numbers, whose columns the header names. A node's edges follow those
// of the node before it, and the first node is the root.
#include <algorithm>
#include <cstring>
#include <ranges>

#include "diagnostics/frames.h"
#include "diagnostics/json_writer.h"
#include "diagnostics/snapshots.h"
#include "platform/inspection.h"

namespace baton {
namespace {

using Number = ObjectGraph::Number;
using Node = ObjectGraph::Node;

constexpr std::string_view header = R"({"snapshot":{"meta":{
"node_fields":["type","name","id","self_size","edge_count","trace_node_id","detachedness"],
"node_types":[["hidden","array","string","object","code","closure","regexp","number","native",
"synthetic"],"string","number","number","number","number","number"],
"edge_fields":["type","name_or_index","to_node"],
"edge_types":[["context","element","property","internal","hidden","shortcut","weak"],
"string_or_number","node"],
"trace_function_info_fields":["function_id","name","script_name","script_id","line","column"],
"trace_node_fields":["id","function_info_index","count","size","children"],
"sample_fields":["timestamp_us","last_assigned_id"],
"location_fields":["object_index","script_id","line","column"]},
"node_count":)";
constexpr std::uint64_t node_field_count = 7;
enum NodeType : std::uint8_t {
  string_type = 2,
  object_type = 3,
  native_type = 8,
  synthetic_type = 9
};
enum EdgeType : std::uint8_t { element_type = 1, property_type = 2 };

// Each lookup reads a symbol table.
void name_globals(ObjectGraph& graph) {
  constexpr int most_lookups = 5000;
  ObjectGraph::Edge* edge = graph.edges.data() + graph.nodes[ObjectGraph::globals].first_edge;
  os::AddressRange known;
  Number name = 0;
  for (int lookups = 0; const std::uintptr_t variable : graph.global_variables) {
    ObjectGraph::Edge& current = *edge++;
    if (graph.nodes[current.target].holder == ObjectGraph::holder_count) continue;
    if (!known.contains(variable)) {
      if (++lookups > most_lookups) return;
      char text[256];
      known = {variable, os::name_variable(variable, text)};
      name = graph.name_for(text);
    }
    current.name = name;
  }
}

// The backtraces of allocations, merged from their outermost frames inwards.
class TraceTree {
 public:
  explicit TraceTree(ObjectGraph& graph)
      : graph_(graph), functions_{{graph.name_for("(root)"), graph.name_for("")}} {
    for (const Node& node : graph.nodes) {
      if (!node.birth) continue;
      Number& leaf = leaves_[node.birth];
      if (leaf == 0) leaf = add(*node.birth);
      if (leaf != 0 && !branches_[leaf].label) add_label(branches_[leaf], *node.birth);
      ++branches_[leaf].count;
      branches_[leaf].size += node.size;
    }
  }

  std::size_t function_count() const { return leaves_.empty() ? 0 : functions_.size(); }
  Number id_of(const Node& node) const { return node.birth ? leaves_.at(node.birth) + 1 : 0; }

  // DevTools shows the tree only in a timeline, so each backtrace is also a node of text. These
  // are their names, and the number of an object's, counted from 1.
  std::span<const Number> labels() const { return labels_; }
  Number label_of(const Node& node) const {
    return node.birth ? branches_[leaves_.at(node.birth)].label : 0;
  }

  void write(JsonWriter& json) const {
    json.raw(",\n\"trace_function_infos\":[");
    for (std::size_t i = 0; i < function_count(); ++i)
      json.numbers({i, functions_[i].first, functions_[i].second, 0, 0, 0});
    json.raw("],\n\"trace_tree\":[");
    if (!leaves_.empty()) write_branch(json, 0);
    json.raw("]");
  }

 private:
  struct Branch {
    Number function = 0;
    Number label = 0;
    std::uint64_t count = 0;
    std::uint64_t size = 0;
    Vector<Number> children;
  };

  // 0 for a frame that is not shown.
  Number function_at(const void* return_address) {
    const auto [known, is_new] = functions_by_frame_.emplace(return_address, 0);
    if (!is_new) return known->second;
    const Frame frame = locate_frame(return_address);
    if (frame.is_internal()) return 0;
    functions_.emplace_back(graph_.name_for(*frame.function ? frame.function : frame.place),
                            graph_.name_for(frame.place));
    return known.value() = static_cast<Number>(functions_.size() - 1);
  }

  Number add(Trace trace) {
    Number branch = 0;
    for (auto frame = trace.rbegin(); frame != trace.rend(); ++frame) {
      const Number function = function_at(*frame);
      if (function == 0) continue;
      Vector<Number>& children = branches_[branch].children;
      const auto child = std::ranges::find(
          children, function, [&](Number number) { return branches_[number].function; });
      if (child != children.end()) {
        branch = *child;
        continue;
      }
      branch = children.emplace_back(static_cast<Number>(branches_.size()));
      branches_.emplace_back().function = function;
    }
    return branch;
  }

  void add_label(Branch& leaf, Trace trace) {
    char text[1000] = "";
    for (const void* frame : trace) {
      const std::size_t length = std::strlen(text);
      if (const Number function = function_at(frame))
        std::snprintf(text + length, sizeof text - length, "%s%s", length ? " < " : "",
                      graph_.names[functions_[function].first]);
    }
    labels_.push_back(graph_.name_for(text));
    leaf.label = static_cast<Number>(labels_.size());
  }

  // No deeper than a backtrace.
  void write_branch(JsonWriter& json, Number number) const {
    const Branch& branch = branches_[number];
    json.numbers({number + 1, branch.function, branch.count, branch.size});
    json.value("[");
    for (const Number child : branch.children) write_branch(json, child);
    json.raw("]");
  }

  ObjectGraph& graph_;
  Vector<std::pair<Number, Number>> functions_;  // The name of each, and of its place.
  Map<const void*, Number> functions_by_frame_;
  Vector<Branch> branches_ = Vector<Branch>(1);
  Map<const Trace*, Number> leaves_;
  Vector<Number> labels_;
};

}  // namespace

void write_snapshot(ObjectGraph& graph, os::PrivateFile& file) {
  name_globals(graph);
  const TraceTree traces(graph);
  const Number root_name = graph.name_for("");
  const Number birth_name = graph.name_for("(allocated in)");
  const auto is_shown = [](const Node& node) { return node.holder != ObjectGraph::holder_count; };
  const auto edges_of = [&](const Node& node) {
    return graph.edges_of(node) | std::views::filter([&](const ObjectGraph::Edge& edge) {
             return is_shown(graph.nodes[edge.target]);
           });
  };
  const auto edge_count_of = [&](const Node& node) {
    return static_cast<std::uint64_t>(std::ranges::distance(edges_of(node))) +
           (traces.label_of(node) ? 1 : 0);
  };
  auto nodes = graph.nodes | std::views::filter(is_shown);

  Vector<Number> rows(graph.nodes.size());
  Number node_count = 1;
  std::uint64_t edge_count = ObjectGraph::holder_count;
  for (const Node& node : nodes) {
    rows[static_cast<std::size_t>(&node - graph.nodes.data())] = node_count++;
    edge_count += edge_count_of(node);
  }

  JsonWriter json(file);
  json.raw(header);
  json.numbers({node_count + traces.labels().size()});
  json.raw(",\"edge_count\":");
  json.numbers({edge_count});
  json.raw(",\"trace_function_count\":");
  json.numbers({traces.function_count()});
  json.raw("},\n\"nodes\":[");
  json.numbers({synthetic_type, root_name, 1, 0, ObjectGraph::holder_count, 0, 0});
  // DevTools expects the odd numbers that V8 gives to objects.
  for (const Node& node : nodes) {
    json.numbers({node.kind == ObjectGraph::Kind::buffer ? native_type : object_type, node.name,
                  2 * node.serial + 3, node.size, edge_count_of(node), traces.id_of(node), 0});
  }
  for (std::uint64_t id = 0; const Number label : traces.labels())
    json.numbers({string_type, label, id += 2, 0, 0, 0, 0});
  json.raw("],\n\"edges\":[");
  for (Number holder = 0; holder < ObjectGraph::holder_count; ++holder)
    json.numbers({element_type, holder + 1, rows[holder] * node_field_count});
  Vector<Number> inferred_names(graph.names.size());
  for (const Node& node : nodes) {
    for (const ObjectGraph::Edge& edge : edges_of(node)) {
      if (edge.is_inferred && !inferred_names[edge.name]) {
        char text[300];
        std::snprintf(text, sizeof text, "%.280s (inferred)", graph.names[edge.name]);
        inferred_names[edge.name] = graph.name_for(text);
      }
      json.numbers({property_type, edge.is_inferred ? inferred_names[edge.name] : edge.name,
                    rows[edge.target] * node_field_count});
    }
    if (const Number label = traces.label_of(node))
      json.numbers({property_type, birth_name, (node_count + label - 1) * node_field_count});
  }
  json.raw("]");
  traces.write(json);
  json.raw(",\n\"samples\":[],\n\"locations\":[],\n\"strings\":[");
  for (const char* name : graph.names) json.string(name);
  json.raw("]}\n");
}

}  // namespace baton
