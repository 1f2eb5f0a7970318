// What the runtime knows of a class beyond its ABI structure, and the tree of classes.
// Locks: classes, for everything here that is not atomic.
#pragma once

#include <cstddef>
#include <cstdint>

#include "abi/class.h"
#include "support/atomic_word.h"
#include "support/containers.h"
#include "support/seams.h"

namespace baton {

struct CacheSharing;
struct InstancePlan;
struct NameSet;
struct ThreadState;

struct NameIdHash {
  std::size_t operator()(std::uint32_t name) const { return name * std::size_t{0x9e3779b1} >> 7; }
};
using MethodIndex = Map<std::uint32_t, Method, NameIdHash>;

enum class Origin : std::uint8_t { compiled, under_construction, constructed };
enum class Initialization : std::uint8_t { not_started, running, finished };

struct ClassState {
  // lifetime/. Current while the class has traits_known.
  std::atomic<const InstancePlan*> plan;

  // dispatch/, early because lookups read them.
  std::atomic<CacheSharing*> sharing;
  Cache methods;
  std::atomic<const NameSet*> names;
  std::uint32_t sends_used;
  std::uint32_t methods_used;
  std::atomic<const ThreadState*> initializer;
  std::atomic<const NameSet*> refusals;
  std::atomic<std::uint32_t> refusals_version;
  std::atomic<Initialization> initialization;

  // lifetime/
  bool overrides_retain;
  bool overrides_release;
  bool overrides_autorelease;
  std::atomic<std::uint8_t> revocations;
  std::atomic<bool> has_had_last_release;  // Made on a count word, by an override of -release.

  Class first_subclass;
  Class next_sibling;
  Class previous_sibling;
  Class plain_class;  // The class itself; for a metaclass, the class that it describes.
  const char* image;
  struct OwnedPiece* owned;

  // methods.cpp
  MethodIndex* method_index;
  std::uint32_t methods_scanned;

  // ivars.cpp
  std::uint32_t data_end;  // The instance size without tail padding.
  std::uint32_t alignment;
  bool aligned_at_isa;  // `alignment` is that of the object, not of its count word.

  std::atomic<Origin> origin;

  // lifetime/ownable.cpp
  bool is_chained_as_ownable;
  Class next_ownable;

  // language/hidden_classes.cpp
  Class spare_hidden_class;

  // compatibility/ivar_layouts.cpp: of the strong ivars, and of the weak ones.
  std::atomic<const std::uint8_t*> ivar_layouts[2];
};

[[noreturn]] void report_unloaded(Class cls);

// Aborts if the class's image, or that of a superclass, has not been loaded.
inline ClassState& state_of(Class cls) {
  if (!cls->state) [[unlikely]]
    report_unloaded(cls);
  return *cls->state;
}

// For readers without the lock. Acquire, paired with the release in move_in_tree().
inline Class superclass_of(Class cls) { return atomic_word::load_acquire(cls->superclass); }

// Lets a message to an instance reach the miss path.
void install_empty_cache(Class cls);

// Gives one class, whose superclass has a state already, its own and a place in the tree.
void add_to_tree(Class cls, Class plain_class, Origin origin);
// The same for a class and its metaclass, whose own class and superclass it fills in.
void add_pair_to_tree(Class cls, Origin origin);
// Moves a class, with all below it, and drops what they had derived from their old ancestors.
void move_in_tree(Class cls, Class new_superclass);
// The same for a class and its metaclass.
void move_pair_in_tree(Class cls, Class new_superclass);
// Also frees the state and what the class owns. It must have no subclass.
void remove_from_tree(Class cls);

Class first_root_class();

// While one exists, a method may be reachable whose name is not yet in a class's name set.
class [[nodiscard]] NamesChanging {
 public:
  // Relaxed: the release that publishes such a method comes after this.
  NamesChanging() { any_.store(true, std::memory_order_relaxed); }
  NamesChanging(const NamesChanging&) = delete;
  NamesChanging& operator=(const NamesChanging&) = delete;
  // Release, paired with the acquire in any().
  ~NamesChanging() { any_.store(false, std::memory_order_release); }

  static bool any() { return any_.load(std::memory_order_acquire); }

 private:
  static inline constinit std::atomic<bool> any_{false};  // Locks: classes, to change it.
};

// Visits `top` and all below it, parents first. A root class's metaclass is below that class.
template <typename Visit>
void for_each_in_subtree(Class top, Visit visit) {
  for (Class cls = top;;) {
    visit(cls);
    if (cls->state->first_subclass) {
      cls = cls->state->first_subclass;
      continue;
    }
    while (cls != top && !cls->state->next_sibling) cls = cls->superclass;
    if (cls == top) return;
    cls = cls->state->next_sibling;
  }
}

template <typename Visit>
void for_each_class(Visit visit) {
  for (Class root = first_root_class(); root; root = root->state->next_sibling) {
    for_each_in_subtree(root, visit);
  }
}

inline bool is_plain(Class cls) { return !cls->is_meta() && !cls->has(class_flag::hidden); }

// Whether `ancestor` is `cls` or above it. Needs no lock.
bool descends_from(Class cls, Class ancestor);

// For a class whose instances the compiler makes, without count words.
void make_immortal(Class cls);

// Zeroed memory that lives as long as the class, unless it is disowned first.
void* own_memory(Class cls, std::size_t size);
void disown_memory(Class cls, void* memory);
const char* own_string(Class cls, const char* text);

template <typename List>
List* own_list(Class cls, std::size_t count) {
  return format_list<List>(own_memory(cls, list_size<List>(count)), count);
}

// Puts `list`, which may be null, in front of the chain at `head`.
template <typename List>
void prepend(List*& head, List* list) {
  if (!list) return;
  list->next = head;
  // Release, paired with the acquire in first_in_chain().
  atomic_word::store_release(head, list);
}

// A chain only grows, at its front, so it can be read without the lock.
template <typename List>
List* first_in_chain(List* const& head) {
  return atomic_word::load_acquire(head);
}

// A pointer to each item of a chain of lists.
template <typename List>
auto items_in_chain(List* head) {
  Vector<typename List::Item*> all;
  for (List* list = head; list; list = list->next) {
    for (auto& item : items(list)) all.push_back(&item);
  }
  return all;
}

}  // namespace baton
