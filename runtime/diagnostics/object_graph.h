// The live objects at one moment, the references among them, and what holds them. It points at
// nothing that may be freed, so it can be read without a lock.
#pragma once

#include <cstddef>
#include <span>

#include "diagnostics/traces.h"
#include "support/containers.h"
#include "support/memory.h"

namespace baton {

struct ObjectGraph {
  using Number = std::uint32_t;

  // The first nodes stand for these. `nothing` has an edge to each node that starts a leak, and
  // `setup` to each that was made and lost by code that runs only once.
  enum Holder : std::uint8_t { globals, stacks, pools, nothing, setup, holder_count };
  enum class Kind : std::uint8_t { holder, object, variable, buffer };

  struct Edge {
    Number target;
    Number name : 30;
    // From a scan of memory. It may be a reference that is not counted, or what is left of one.
    bool is_inferred : 1;
    bool is_counted : 1 = !is_inferred;
  };
  struct Node {
    const void* key = nullptr;  // Its disguised() address.
    const Trace* birth = nullptr;
    std::uint64_t serial : 56 = 0;  // The same in every graph of the process.
    Kind kind : 2 = Kind::holder;
    bool is_from_setup : 1 = false;
    Holder holder : 3 = holder_count;  // Stays so for a buffer that has nothing to do with objects.
    std::size_t size = 0;
    Number first_edge = 0;
    Number edge_count = 0;
    Number name = 0;
    Number count = 0;  // Its references, or 0 if that is unknown.
  };

  ObjectGraph() = default;
  ObjectGraph(const ObjectGraph&) = delete;
  ObjectGraph& operator=(const ObjectGraph&) = delete;
  ~ObjectGraph() {
    for (const char* name : names) std::free(const_cast<char*>(name));
  }

  std::span<const Edge> edges_of(const Node& node) const {
    return std::span(edges).subspan(node.first_edge, node.edge_count);
  }

  Number name_for(const char* text) {
    if (const auto known = numbers_of_names.find(text); known != numbers_of_names.end())
      return known->second;
    const auto number = static_cast<Number>(names.size());
    numbers_of_names.emplace(names.emplace_back(copy_string(text)), number);
    return number;
  }

  Vector<Node> nodes;
  Vector<Edge> edges;
  Vector<const char*> names;
  NameMap<Number> numbers_of_names;
  // For each edge that a scan of the globals found, in order, the address of its variable.
  Vector<std::uintptr_t> global_variables;
  std::size_t first_buffer_of_holders = 0;  // No object leads to this node or those after it.
  bool sees_buffers = true;
};

// `stack_pointer` is where the part of this thread's stack that counts begins, or 0. Other threads
// run meanwhile, until they make or free an object. Gives why it has failed, or null. Locks: none
// held.
const char* capture_graph(ObjectGraph& graph, std::uintptr_t stack_pointer);

// Drops the inferred edges that cannot be references, and works out each node's holder.
void find_holders(ObjectGraph& graph);

// Prints each shape of cycle among the leaks once, with the number of times that it occurs.
void print_cycles(const ObjectGraph& graph);

}  // namespace baton
