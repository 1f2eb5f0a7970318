// A snapshot of the live objects and the strong references among them.
#pragma once

#include <cstddef>
#include <span>

#include "abi/class.h"
#include "support/containers.h"

namespace baton {

struct ObjectGraph {
  struct Edge {
    std::size_t target;
    const char* ivar;  // Null for what a block has captured.
  };
  struct Node {
    id object;
    const char* class_name;
    std::size_t count;
    std::size_t first_edge = 0;
    std::size_t edge_count = 0;
    bool dies_with_pool = false;
  };

  std::span<const Edge> edges_of(const Node& node) const {
    return std::span(edges).subspan(node.first_edge, node.edge_count);
  }

  Vector<Node> nodes;
  Vector<Edge> edges;
};

// Other threads may be using the objects, but must be kept from freeing them. Locks: classes.
ObjectGraph snapshot_objects(const Set<id>& objects);

// Prints each shape of cycle once, with the number of times that it occurs.
void print_cycles(const ObjectGraph& graph);

}  // namespace baton
