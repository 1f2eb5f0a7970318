// Finds retain cycles by a depth-first search, and spells them out.
#include <cstdio>
#include <cstring>

#include "diagnostics/object_graph.h"
#include "diagnostics/ranking.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr std::size_t most_steps_shown = 8;
constexpr std::size_t most_shapes_shown = 20;

// An object on the search path, and the last of its edges to have been followed.
struct Step {
  const ObjectGraph::Node* node;
  std::size_t edges_followed = 0;
};

class CycleFinder {
 public:
  explicit CycleFinder(const ObjectGraph& graph)
      : graph_(graph), positions_(graph.nodes.size(), unvisited) {
    for (std::size_t root = 0; root < graph.nodes.size(); ++root) {
      if (positions_[root] == unvisited) search_from(root);
    }
  }
  CycleFinder(const CycleFinder&) = delete;
  CycleFinder& operator=(const CycleFinder&) = delete;
  ~CycleFinder() {
    for (const auto& [text, count] : shapes_) std::free(const_cast<char*>(text.data()));
  }

  const NameMap<std::size_t>& shapes() const { return shapes_; }

 private:
  static constexpr std::size_t unvisited = SIZE_MAX;
  static constexpr std::size_t finished = SIZE_MAX - 1;

  void enter(std::size_t number) {
    positions_[number] = path_.size();
    path_.push_back({&graph_.nodes[number]});
  }

  // Without recursion: a leaked list may be millions of objects long.
  void search_from(std::size_t root) {
    enter(root);
    while (!path_.empty()) {
      Step& step = path_.back();
      if (step.edges_followed == step.node->edge_count) {
        positions_[static_cast<std::size_t>(step.node - graph_.nodes.data())] = finished;
        path_.pop_back();
        continue;
      }
      const std::size_t target = graph_.edges_of(*step.node)[step.edges_followed++].target;
      if (positions_[target] == unvisited) {
        enter(target);
      } else if (positions_[target] != finished) {
        count_cycle(std::span(path_).subspan(positions_[target]));
      }
    }
  }

  const char* ivar_of(const Step& step) const {
    return graph_.edges_of(*step.node)[step.edges_followed - 1].ivar;
  }

  // Where to start, so that a cycle reads the same whichever object the search met first.
  std::size_t first_step(std::span<const Step> cycle) const {
    if (cycle.size() > most_steps_shown) return 0;
    const auto key = [&](std::size_t index) {
      const Step& step = cycle[index % cycle.size()];
      const char* ivar = ivar_of(step);
      return std::tuple(!ivar, std::string_view(step.node->class_name),
                        std::string_view(ivar ? ivar : ""));
    };
    std::size_t best = 0;
    for (std::size_t start = 1; start < cycle.size(); ++start) {
      std::size_t same = 0;
      while (same < cycle.size() && key(start + same) == key(best + same)) ++same;
      if (key(start + same) < key(best + same)) best = start;
    }
    return best;
  }

  void count_cycle(std::span<const Step> cycle) {
    char text[900] = "";
    const auto rest = [&text] { return std::span(text).subspan(std::strlen(text)); };
    const std::size_t first = first_step(cycle);
    for (std::size_t i = 0; i < std::min(cycle.size(), most_steps_shown); ++i) {
      const Step& step = cycle[(first + i) % cycle.size()];
      const char* ivar = ivar_of(step);
      std::snprintf(rest().data(), rest().size(), "%s.%s -> ", step.node->class_name,
                    ivar ? ivar : "(capture)");
    }
    if (cycle.size() > most_steps_shown) {
      std::snprintf(rest().data(), rest().size(), "(%zu more) -> ",
                    cycle.size() - most_steps_shown);
    }
    std::snprintf(rest().data(), rest().size(), "%s", cycle[first].node->class_name);
    ++shapes_[shapes_.contains(text) ? text : copy_string(text)];
  }

  const ObjectGraph& graph_;
  Vector<std::size_t> positions_;  // For each node, its place on the path.
  Vector<Step> path_;
  NameMap<std::size_t> shapes_;
};

}  // namespace

void print_cycles(const ObjectGraph& graph) {
  const CycleFinder finder(graph);
  const auto shapes = ranked(finder.shapes());
  if (shapes.empty()) return;
  warn("LEAKS: retain cycles:");
  for (const auto& [text, count] : shapes | std::views::take(most_shapes_shown)) {
    warn("%8zu %.*s", count, static_cast<int>(text.size()), text.data());
  }
  if (shapes.size() > most_shapes_shown) {
    warn("         and %zu more", shapes.size() - most_shapes_shown);
  }
}

}  // namespace baton
