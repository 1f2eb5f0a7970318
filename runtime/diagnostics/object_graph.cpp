#include "diagnostics/object_graph.h"

#include "abi/block.h"
#include "classes/class_state.h"
#include "classes/objects.h"
#include "lifetime/count_word.h"
#include "lifetime/pool.h"

namespace baton {
namespace {

using NodeNumbers = Map<id, std::size_t>;

// A thread that is still running may be storing to the ivar. Either value will do, since it is only
// looked up among the live objects.
[[gnu::noinline, clang::no_sanitize("thread")]] id peek(const volatile id& word) { return word; }

template <typename Visit>
void for_each_word(id object, std::size_t offset, std::size_t size, Visit visit) {
  const auto* first = reinterpret_cast<const id*>(reinterpret_cast<const char*>(object) + offset);
  for (const id& word : std::span(first, size / sizeof(id))) visit(peek(word));
}

// Visits each word that may be a strong reference, with the name of its ivar.
template <typename Visit>
void for_each_reference(id object, Visit visit) {
  if (isa_of(object)->has(class_flag::heap_block)) {
    // Clang does not say which captures are strong. A block without helpers has no such capture,
    // and a weak one does not hold the object's address.
    const auto* block = reinterpret_cast<const Block*>(object);
    if (!block->helpers()) return;
    return for_each_word(object, sizeof(Block), block->descriptor->size - sizeof(Block),
                         [&](id word) { visit(word, nullptr); });
  }
  for (Class cls = isa_of(object); cls; cls = cls->superclass) {
    for (const objc_ivar& ivar : items(cls->ivars)) {
      if (ivar.ownership() != objc_ivar::strong) continue;
      for_each_word(object, static_cast<std::size_t>(*ivar.offset), ivar.size,
                    [&](id word) { visit(word, ivar.name); });
    }
  }
}

// Plays out the releases that draining this thread's pools would make.
void drain_on_paper(ObjectGraph& graph, const NodeNumbers& numbers) {
  Vector<std::size_t> releases;
  for_each_pool_entry([&](const id* entry) {
    if (const auto found = numbers.find(*entry); found != numbers.end()) {
      releases.push_back(found->second);
    }
  });
  while (!releases.empty()) {
    ObjectGraph::Node& node = graph.nodes[releases.back()];
    releases.pop_back();
    if (node.dies_with_pool || --node.count != 0) continue;
    node.dies_with_pool = true;
    for (const auto& edge : graph.edges_of(node)) releases.push_back(edge.target);
  }
}

}  // namespace

ObjectGraph snapshot_objects(const Set<id>& objects) {
  Set<Class> classes;
  for_each_class([&](Class cls) { classes.insert(cls); });

  ObjectGraph graph;
  NodeNumbers numbers;
  for (id object : objects) {
    // Zero for one that is being deallocated, or is one of Foundation's zombies.
    const std::size_t count = atomic_word::load_relaxed(count_word(object)).count();
    if (count == 0) continue;
    Class cls = isa_of(object);
    numbers.emplace(object, graph.nodes.size());
    graph.nodes.push_back({object, classes.contains(cls) ? cls->name : "(disposed class)", count});
  }
  for (ObjectGraph::Node& node : graph.nodes) {
    if (!classes.contains(isa_of(node.object))) continue;
    node.first_edge = graph.edges.size();
    for_each_reference(node.object, [&](id target, const char* ivar) {
      const auto found = numbers.find(target);
      if (found != numbers.end()) graph.edges.push_back({found->second, ivar});
    });
    node.edge_count = graph.edges.size() - node.first_edge;
  }
  drain_on_paper(graph, numbers);
  return graph;
}

}  // namespace baton
