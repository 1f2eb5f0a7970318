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

// A step as it is shown. The buffers that follow an object are part of its step.
struct Link {
  const char* object;
  const char* reference;
  bool is_inferred;

  auto rank() const {
    return std::tuple(is_inferred || *reference == '(', std::string_view(object),
                      std::string_view(reference));
  }
};

class CycleFinder {
 public:
  explicit CycleFinder(const ObjectGraph& graph)
      : graph_(graph), positions_(graph.nodes.size(), unvisited) {
    for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
      if (graph.nodes[number].holder != ObjectGraph::nothing) positions_[number] = finished;
    }
    for (std::size_t root = ObjectGraph::holder_count; root < graph.nodes.size(); ++root) {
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
    if (graph_.nodes[number].kind != ObjectGraph::Kind::buffer)
      objects_on_path_.push_back(path_.size());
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
        if (!objects_on_path_.empty() && objects_on_path_.back() == path_.size())
          objects_on_path_.pop_back();
        continue;
      }
      const std::size_t target = graph_.edges_of(*step.node)[step.edges_followed++].target;
      if (positions_[target] == unvisited) {
        enter(target);
      } else if (positions_[target] != finished) {
        count_cycle({std::ranges::lower_bound(objects_on_path_, positions_[target]),
                     objects_on_path_.end()});
      }
    }
  }

  Link link_at(std::size_t position) const {
    const Step& step = path_[position];
    const ObjectGraph::Edge& edge = graph_.edges_of(*step.node)[step.edges_followed - 1];
    return {graph_.names[step.node->name], graph_.names[edge.name], edge.is_inferred};
  }

  // Where to start, so that a cycle reads the same whichever object the search met first.
  std::size_t first_step(std::span<const std::size_t> cycle) const {
    if (cycle.size() > most_steps_shown) return 0;
    const auto key = [&](std::size_t index) { return link_at(cycle[index % cycle.size()]).rank(); };
    std::size_t best = 0;
    for (std::size_t start = 1; start < cycle.size(); ++start) {
      std::size_t same = 0;
      while (same < cycle.size() && key(start + same) == key(best + same)) ++same;
      if (key(start + same) < key(best + same)) best = start;
    }
    return best;
  }

  // `cycle` is the positions of its objects. Buffers alone make none that matters.
  void count_cycle(std::span<const std::size_t> cycle) {
    if (cycle.empty()) return;
    char text[900] = "";
    const auto rest = [&text] { return std::span(text).subspan(std::strlen(text)); };
    const std::size_t first = first_step(cycle);
    bool is_inferred = false;
    for (std::size_t i = 0; i < std::min(cycle.size(), most_steps_shown); ++i) {
      const Link link = link_at(cycle[(first + i) % cycle.size()]);
      std::snprintf(rest().data(), rest().size(), "%s.%s -> ", link.object, link.reference);
      is_inferred |= link.is_inferred;
    }
    if (cycle.size() > most_steps_shown) {
      std::snprintf(rest().data(), rest().size(), "(%zu more) -> ",
                    cycle.size() - most_steps_shown);
    }
    std::snprintf(rest().data(), rest().size(), "%s%s", link_at(cycle[first]).object,
                  is_inferred ? " (inferred)" : "");
    ++shapes_[shapes_.contains(text) ? text : copy_string(text)];
  }

  const ObjectGraph& graph_;
  Vector<std::size_t> positions_;  // For each node, its place on the path.
  Vector<Step> path_;
  Vector<std::size_t> objects_on_path_;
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
