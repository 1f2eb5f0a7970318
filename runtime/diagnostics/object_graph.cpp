// Captures the graph. Live objects are read directly, and all else through a MemoryView.
#include "diagnostics/object_graph.h"

#include <algorithm>
#include <utility>

#include "abi/block.h"
#include "classes/class_state.h"
#include "classes/objects.h"
#include "diagnostics/class_references.h"
#include "diagnostics/live_objects.h"
#include "language/associations.h"
#include "language/hidden_classes.h"
#include "lifetime/pool.h"
#include "lifetime/weak_record.h"
#include "support/scope_exit.h"

namespace baton {
namespace {

using Address = std::uintptr_t;
using Number = ObjectGraph::Number;
using Kind = ObjectGraph::Kind;
constexpr Address word = sizeof(Address);
constexpr Number no_node = UINT32_MAX;

Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

const void* key_for(Address address) { return disguised(reinterpret_cast<const void*>(address)); }

// Another thread may be storing there. Either value will do, since it is only looked up.
template <typename Value = Address>
[[gnu::noinline, clang::no_sanitize("thread")]] Value peek(Address address) {
  return *reinterpret_cast<const volatile Value*>(address);
}

// glibc keeps freed blocks for each thread as if they were in use, and tells them by their second
// word. Gives that word, or 0 if this malloc has no such mark.
Address find_mark_of_freed_blocks(os::MemoryView& memory) {
  Address marks[2] = {};
  // With 32 bits it keeps none of more than 516 bytes.
  for (std::size_t size = 120; Address & mark : marks) {
    void* volatile block = std::malloc(size *= 2);
    const Address second_word = address_of(block) + word;
    if (block) os::wipe(block, size);
    std::free(block);
    memory.forget();
    if (const auto words = memory.words_from(second_word); !words.empty()) mark = words.front();
  }
  return marks[0] == marks[1] ? marks[0] : 0;
}

// Room is made between walks, since running out of memory would throw through the C library.
Vector<os::ImagePart> list_image_parts() {
  Vector<os::ImagePart> parts;
  std::size_t count = 0;
  do {
    parts.resize(std::exchange(count, 0));
    os::for_each_image_part([&](os::ImagePart part) {
      if (count < parts.size()) parts[count] = part;
      ++count;
    });
  } while (count != parts.size());
  return parts;
}

class Capture {
 public:
  Capture(ObjectGraph& graph, os::MemoryView& memory, Vector<os::ImagePart> image_parts,
          Vector<OwnedAssociation>& associations)
      : graph_(graph),
        memory_(memory),
        live_(live_objects()),
        image_parts_(std::move(image_parts)),
        associations_(associations) {
    for_each_class([this](Class cls) { classes_.emplace(cls, ClassFacts{}); });
    std::ranges::sort(associations_, std::less<>(), &OwnedAssociation::object);
    not_heap_.assign(image_parts_.begin(), image_parts_.end());
    for (const LiveThread& thread : live_.threads) {
      not_heap_.push_back(thread.place.stack);
      // With musl, the main thread's may reach from a global across real blocks.
      const os::AddressRange variables = thread.place.variables;
      const auto overlaps = [&](os::AddressRange range) {
        return range.begin < variables.end && variables.begin < range.end;
      };
      if (std::ranges::none_of(image_parts_, overlaps)) not_heap_.push_back(variables);
    }
    std::ranges::sort(not_heap_, {}, &os::AddressRange::begin);
  }

  void run(Address stack_pointer) {
    for (const char* name :
         {"(globals)", "(stacks)", "(autorelease pools)", "(leaks)", "(left by set-up)"}) {
      graph_.nodes.push_back({.serial = graph_.nodes.size(), .name = graph_.name_for(name)});
    }
    add_objects();
    scan_nodes_from(ObjectGraph::holder_count);
    graph_.first_buffer_of_holders = graph_.nodes.size();
    add_edges(ObjectGraph::globals, [&] { scan_globals(); });
    add_edges(ObjectGraph::stacks, [&] {
      for (const LiveThread& thread : live_.threads) scan_thread(thread, stack_pointer);
    });
    add_edges(ObjectGraph::pools, [&] {
      for (const LiveThread& thread : live_.threads) scan_pools(*thread.state);
    });
    scan_nodes_from(graph_.first_buffer_of_holders);
    live_.buffers.clear();
    for (const auto& [key, number] : buffers_)
      live_.buffers.emplace(key, std::uint64_t{graph_.nodes[number].serial});
  }

 private:
  struct Field {
    ReferenceField place;
    Number name;
  };
  struct ClassFacts {
    Number name = no_node;
    Vector<Field> fields;
  };

  // Null for a class that has been disposed of.
  const ClassFacts* facts_of(Class cls) {
    const auto found = classes_.find(cls);
    if (found == classes_.end()) return nullptr;
    ClassFacts& facts = found.value();
    if (facts.name != no_node) return &facts;
    facts.name = graph_.name_for(cls->name);
    for (const ReferenceField& field : reference_fields(cls))
      facts.fields.push_back({field, graph_.name_for(field.name)});
    return &facts;
  }

  // In the order of their addresses, which keeps the reading of their buffers close together.
  void add_objects() {
    graph_.nodes.reserve(live_.objects.size() + live_.objects.size() / 8 + 1000);
    // A fair guess, since the room that a vector outgrows tends to stay resident.
    graph_.edges.reserve(2 * live_.objects.size());
    for (auto entry = live_.objects.begin(); entry != live_.objects.end(); ++entry) {
      const LiveObject& live = entry->second;
      entry.value().node = no_node;
      const auto object = static_cast<id>(const_cast<void*>(disguised(entry->first)));
      // Zero for one that is being deallocated, or is one of Foundation's zombies.
      const std::size_t count = atomic_word::load_relaxed(count_word(object)).count();
      if (count == 0) continue;
      const ClassFacts* facts = live.is_variable ? nullptr : facts_of(isa_of(object));
      // An object that counts for itself may leave its word alone.
      const bool is_count_known =
          live.is_variable || (facts && isa_of(object)->has(class_flag::counted));
      graph_.nodes.push_back(
          {.key = entry->first,
           .birth = live.birth,
           .serial = live.serial + ObjectGraph::holder_count,
           .kind = live.is_variable ? Kind::variable : Kind::object,
           .is_from_setup = live.is_from_setup,
           .size = live.size,
           .name = facts ? facts->name
                         : graph_.name_for(live.is_variable ? "(__block variable)"
                                                            : "(disposed class)"),
           .count =
               is_count_known ? static_cast<Number>(std::min<std::size_t>(count, UINT32_MAX)) : 0});
    }
    std::ranges::sort(std::span(graph_.nodes).subspan(ObjectGraph::holder_count), std::greater<>(),
                      &ObjectGraph::Node::key);
    for (Number number = ObjectGraph::holder_count; number < graph_.nodes.size(); ++number)
      live_.objects.at(graph_.nodes[number].key).node = number;
  }

  Number find_object(Address address) const {
    const auto found = live_.objects.find(key_for(address));
    return found == live_.objects.end() ? no_node : found->second.node;
  }

  std::span<const os::AddressRange> not_heap_starting_in(os::AddressRange range) const {
    return {std::ranges::lower_bound(not_heap_, range.begin, {}, &os::AddressRange::begin),
            std::ranges::lower_bound(not_heap_, range.end, {}, &os::AddressRange::begin)};
  }

  bool may_start_block(Address address) const {
    const auto after = std::ranges::lower_bound(not_heap_, address, {}, &os::AddressRange::begin);
    return (after == not_heap_.begin() || !std::prev(after)->contains(address)) &&
           !classes_.contains(reinterpret_cast<Class>(address));
  }

  // A size may have been read from words that only look like a header. A real block holds no
  // part of an image, and of a stack that the program gave to a thread, the whole.
  bool is_plausible(os::AddressRange block) const {
    return block.begin < block.end &&
           std::ranges::all_of(
               not_heap_starting_in(block),
               [&](os::AddressRange other) {
                 return other.end <= block.end && std::ranges::count(image_parts_, other.begin,
                                                                     &os::AddressRange::begin) == 0;
               });
  }

  bool is_marked_as_freed(Address block) {
    const auto words = memory_.words_from(block + word);
    return freed_mark_ != 0 && !words.empty() && words.front() == freed_mark_;
  }

  Number find_or_add_buffer(Address address) {
    const void* key = key_for(address);
    if (const auto known = buffers_.find(key); known != buffers_.end()) return known->second;
    // An object's own block starts at its count word.
    const bool may_be_buffer =
        may_start_block(address) && !live_.objects.contains(key_for(address + word));
    const std::size_t size = may_be_buffer ? memory_.heap_block_size(address) : 0;
    if (!is_plausible({address, address + size}) || is_marked_as_freed(address)) return no_node;
    const std::uint64_t serial = find_or_zero(live_.buffers, key);
    graph_.nodes.push_back(
        {.key = key,
         .serial = serial ? serial : ++live_.last_serial + ObjectGraph::holder_count,
         .kind = Kind::buffer,
         .size = size,
         .name = buffer_name_});
    return buffers_[key] = static_cast<Number>(graph_.nodes.size() - 1);
  }

  // An array that new[] has made, of a type with a destructor, follows its length. ARM's ABI puts
  // the size of an element before that.
  Number find_or_add_array(Address address) {
    const auto before = memory_.words_from(address - word);
    const Address length = before.empty() ? 0 : before.front();
    if (length == 0) return no_node;
    for (const Address header : {word, 2 * word}) {
      const std::size_t size = memory_.heap_block_size(address - header);
      if (size > header && length <= (size - header) / word)
        return find_or_add_buffer(address - header);
    }
    return no_node;
  }

  bool add_edge(Address value, Number name, bool is_exact) {
    constexpr Address beyond_user_space =
        word == 8 ? static_cast<Address>(1ULL << 56) : ~Address{0};
    if (value % word != 0 || value < os::MemoryView::page_size || value >= beyond_user_space)
      return false;
    Number target = find_object(value);
    if (target == no_node && !is_exact) target = find_or_add_buffer(value);
    if (target == no_node && !is_exact) target = find_or_add_array(value);
    // Buffers and __block variables point at themselves as a matter of course.
    if (target == no_node || (target == source_ && graph_.nodes[target].kind != Kind::object))
      return false;
    graph_.edges.push_back({target, name, !is_exact});
    return true;
  }

  template <typename Scan>
  void add_edges(std::size_t number, Scan scan) {
    const std::size_t first = graph_.edges.size();
    source_ = static_cast<Number>(number);
    scan();
    graph_.nodes[number].first_edge = static_cast<Number>(first);
    graph_.nodes[number].edge_count = static_cast<Number>(graph_.edges.size() - first);
  }

  // Visits each word that can be read, with its address. A weak record does not hold its object.
  template <typename Visit>
  void for_each_word(os::AddressRange range, Visit visit) {
    for (Address next = (range.begin + word - 1) & -word; next + word <= range.end;) {
      // A copy, because a visit reads other pages.
      Address words[os::MemoryView::page_size / word];
      const auto page = memory_.words_from(next);
      const std::size_t count = std::min<std::size_t>(page.size(), (range.end - next) / word);
      std::ranges::copy(page.first(count), words);
      const Address first = next;
      next = (first | (os::MemoryView::page_size - 1)) + 1;
      for (std::size_t i = 0; i < count; ++i) {
        if (words[i] == address_of(&weak_record_marker)) {
          i += offsetof(WeakRecord, object) / word;
        } else if (words[i]) {
          visit(words[i], first + i * word);
        }
      }
      if (next == 0) break;
    }
  }

  void scan(os::AddressRange range, Number name) {
    for_each_word(range, [&](Address value, Address) { add_edge(value, name, false); });
  }

  // A thread's stack and variables are its own, wherever they lie.
  void scan_buffer(os::AddressRange rest) {
    for (const os::AddressRange other : not_heap_starting_in(rest)) {
      scan({rest.begin, other.begin}, contents_name_);
      rest.begin = std::max(rest.begin, other.end);
    }
    scan(rest, contents_name_);
  }

  // `offset` and `size` may reach beyond an object that has been given a larger class.
  void scan_part(const ObjectGraph::Node& node, std::size_t offset, std::size_t size, Number name,
                 bool is_exact = false) {
    const Address start = address_of(disguised(node.key));
    const std::size_t end = offset + std::min(size, node.size);
    for (offset = (offset + word - 1) & -word; offset + word <= std::min(end, node.size);
         offset += word)
      add_edge(peek(start + offset), name, is_exact);
  }

  // Unlike a scan of its whole buffer, this passes over what is left in the spare room.
  void scan_array(Address object, const ReferenceField& field, Number name) {
    const Address begin = peek(object + field.offset);
    const Address count = peek<unsigned>(object + field.count_offset);
    ObjectGraph::Node& node = graph_.nodes[source_];
    if (begin - object > node.size) node.size += memory_.heap_block_size(begin);
    for_each_word({begin, begin + count * word}, [&](Address value, Address) {
      if (add_edge(value, name, true)) graph_.edges.back().is_inferred = true;
    });
  }

  void scan_object(const ObjectGraph::Node& node) {
    const auto object = static_cast<id>(const_cast<void*>(disguised(node.key)));
    for (const OwnedAssociation& association :
         std::ranges::equal_range(associations_, object, std::less<>(), &OwnedAssociation::object))
      add_edge(address_of(association.value), association_name_, true);
    const Class cls = isa_of(object);
    const ClassFacts* facts = facts_of(cls);
    if (!facts) return scan_part(node, word, node.size, contents_name_);
    if (cls->has(class_flag::hidden))
      add_edge(address_of(prototype_of(object)), graph_.name_for("(prototype)"), true);
    if (cls->has(class_flag::heap_block)) {
      // Clang does not say which captures are strong, but a block without helpers has no such
      // capture.
      if (reinterpret_cast<const Block*>(object)->helpers())
        scan_part(node, sizeof(Block), node.size, graph_.name_for("(capture)"));
      return;
    }
    for (const auto& [place, name] : facts->fields) {
      if (place.count_offset) {
        scan_array(address_of(object), place, name);
      } else {
        scan_part(node, place.offset, place.size, name, place.is_exact);
      }
    }
    scan_part(node, class_getInstanceSize(cls), node.size, contents_name_);
  }

  // Each scan may add buffers, which get their turn too.
  void scan_nodes_from(std::size_t number) {
    for (; number < graph_.nodes.size(); ++number) {
      const ObjectGraph::Node node = graph_.nodes[number];
      const Address start = address_of(disguised(node.key));
      add_edges(number, [&] {
        if (node.kind == Kind::object) return scan_object(node);
        if (node.kind == Kind::buffer) return scan_buffer({start, start + node.size});
        if (reinterpret_cast<const BlockVariable*>(start)->flags & block_flag::has_helpers)
          scan_part(node, sizeof(BlockVariable), node.size, graph_.name_for("(value)"));
      });
    }
  }

  void scan_globals() {
    const auto tables = association_tables();
    const os::AddressRange unheld[] = {
        {address_of(tables.data()), address_of(tables.data() + tables.size())},
        {address_of(&live_), address_of(&live_ + 1)}};
    const Number name = graph_.name_for("(variable)");
    for (const os::ImagePart& part : image_parts_) {
      if (!part.has_variables) continue;
      for_each_word(part, [&](Address value, Address place) {
        if (!unheld[0].contains(place) && !unheld[1].contains(place) &&
            add_edge(value, name, false))
          graph_.global_variables.push_back(place);
      });
    }
    // Such as a class, which never dies.
    for (const OwnedAssociation& association : associations_) {
      if (!live_.objects.contains(disguised(association.object)))
        add_edge(address_of(association.value), association_name_, true);
    }
  }

  // The stack of a thread that is running is taken to end where a megabyte has never been written.
  Address guess_stack_pointer(os::AddressRange stack) {
    constexpr Address page = os::MemoryView::page_size;
    Address lowest = stack.end & -page;
    for (Address next = lowest; next > stack.begin && lowest - next < 256 * page; next -= page) {
      if (std::ranges::any_of(memory_.words_from(next - page), std::identity()))
        lowest = next - page;
    }
    return std::max(lowest, stack.begin);
  }

  void scan_thread(const LiveThread& thread, Address own_pointer) {
    const os::AddressRange stack = thread.place.stack;
    const bool is_own = thread.state == &this_thread;
    scan(thread.place.variables, graph_.name_for("(thread-local variable)"));
    if (is_own && !own_pointer) return;
    Address pointer = is_own ? own_pointer : os::find_stack_pointer(thread.place);
    // It may be on a fiber's stack, or a signal handler's.
    if (!stack.contains(pointer)) pointer = guess_stack_pointer(stack);
    scan({pointer, stack.end}, graph_.name_for("(local variable)"));
  }

  // Another thread's pools change meanwhile, and their pages may be freed.
  void scan_pools(const ThreadState& thread) {
    const auto read = [this](const void* place) {
      const auto words = address_of(place) % word == 0 ? memory_.words_from(address_of(place))
                                                       : os::MemoryView::Words();
      return words.empty() ? 0 : words.front();
    };
    const Number name = graph_.name_for("(entry)");
    const Address begin = read(&thread.pool.page_begin);
    const auto* page =
        reinterpret_cast<const PoolPage*>(begin ? begin - offsetof(PoolPage, objects) : 0);
    Address end = read(&thread.pool.top);
    for (Address depth = SIZE_MAX; page && read(&page->objects_below) < depth; end = 0) {
      depth = read(&page->objects_below);
      const os::AddressRange entries{address_of(page->objects),
                                     address_of(std::end(page->objects))};
      for_each_word({entries.begin, entries.contains(end) ? end : entries.end},
                    [&](Address value, Address) { add_edge(value, name, true); });
      page = reinterpret_cast<const PoolPage*>(read(&page->below));
    }
  }

  ObjectGraph& graph_;
  os::MemoryView& memory_;
  const Address freed_mark_ = find_mark_of_freed_blocks(memory_);
  LiveObjects& live_;
  const Vector<os::ImagePart> image_parts_;
  Vector<os::AddressRange> not_heap_;
  Vector<OwnedAssociation>& associations_;
  Map<Class, ClassFacts> classes_;
  Map<const void*, Number> buffers_;
  Number source_ = 0;
  const Number buffer_name_ = graph_.name_for("(malloc block)");
  const Number contents_name_ = graph_.name_for("(contents)");
  const Number association_name_ = graph_.name_for("(association)");
};

}  // namespace

const char* capture_graph(ObjectGraph& graph, std::uintptr_t stack_pointer) {
  BATON_ASSERT_NO_LOCK_HELD();
  constexpr const char* lock_is_kept = "another thread has kept a lock";
  Vector<os::ImagePart> image_parts = list_image_parts();
  // A block that is older than the view, and so has its header there.
  void* volatile sample = allocate(1, 100);
  const ScopeExit freer([&] { std::free(sample); });
  os::MemoryView memory;
  if (!memory.is_usable()) return "out of memory or of file descriptors";
  graph.sees_buffers = memory.heap_block_size(address_of(sample)) >= 100;
  constexpr LockGuard::IfAvailable patiently{patience_of_reports};
  const LockGuard classes_guard(locks.classes, patiently);
  if (!classes_guard) return lock_is_kept;
  memory.forget();
  Vector<OwnedAssociation> associations;
  const ScopeExit wiper(
      [&] { os::wipe(associations.data(), associations.capacity() * sizeof(OwnedAssociation)); });
  if (!list_owned_associations(associations)) return lock_is_kept;
  const LockGuard objects_guard(locks.diagnostics, patiently);
  if (!objects_guard) return lock_is_kept;
  Capture(graph, memory, std::move(image_parts), associations).run(stack_pointer);
  return nullptr;
}

}  // namespace baton
