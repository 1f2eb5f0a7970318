#include "classes/class_state.h"

#include <cstring>

#include "classes/methods.h"
#include "support/report.h"

namespace baton {

struct OwnedPiece {
  OwnedPiece* older;
  void* padding;  // Keeps a cache entry within one cache line.
};

namespace {

constinit const CacheEntry empty_cache[1]{};
constinit Class first_root = nullptr;

Class& first_sibling(Class cls) {
  return cls->superclass ? cls->superclass->state->first_subclass : first_root;
}

void link(Class cls) {
  if (cls->superclass_mirror) *cls->superclass_mirror = cls->superclass;
  Class next = std::exchange(first_sibling(cls), cls);
  cls->state->previous_sibling = nullptr;
  cls->state->next_sibling = next;
  if (next) next->state->previous_sibling = cls;
}

void unlink(Class cls) {
  Class previous = cls->state->previous_sibling;
  Class next = cls->state->next_sibling;
  (previous ? previous->state->next_sibling : first_sibling(cls)) = next;
  if (next) next->state->previous_sibling = previous;
}

}  // namespace

void report_unloaded(Class cls) {
  fatal("class %s is used before it or a superclass is loaded", cls->name);
}

void install_empty_cache(Class cls) {
  cls->sends.entries.store(empty_cache, std::memory_order_relaxed);
}

void add_to_tree(Class cls, Class plain_class, Origin origin) {
  BATON_ASSERT_HELD(locks.classes);
  install_empty_cache(cls);
  cls->state = create<ClassState>();
  cls->state->methods.entries.store(empty_cache, std::memory_order_relaxed);
  cls->state->plain_class = plain_class;
  cls->state->origin.store(origin, std::memory_order_relaxed);
  link(cls);
  refresh_traits(cls);
  if (cls->state->overrides_autorelease) wrap_autorelease(cls, cls->methods);
}

void add_pair_to_tree(Class cls, Origin origin) {
  Class meta = cls->isa;
  Class superclass = cls->superclass;
  meta->isa = superclass ? superclass->isa->isa : meta;
  meta->superclass = superclass ? superclass->isa : cls;
  meta->instance_size = sizeof(objc_class);
  meta->set(class_flag::immortal);
  add_to_tree(cls, cls, origin);
  add_to_tree(meta, cls, origin);
}

void move_in_tree(Class cls, Class new_superclass) {
  BATON_ASSERT_HELD(locks.classes);
  const NamesChanging changing;
  unlink(cls);
  // Release, paired with the acquire in superclass_of().
  atomic_word::store_release(cls->superclass, new_superclass);
  link(cls);
  // The new ancestors may not have had +initialize yet.
  if (new_superclass && !new_superclass->has(class_flag::ready)) {
    for_each_in_subtree(cls, [](Class moved) {
      moved->clear(class_flag::ready);
      moved->info.fetch_and(~objc_class::initialized_bit, std::memory_order_relaxed);
    });
  }
  all_methods_changed(cls);
}

void move_pair_in_tree(Class cls, Class new_superclass) {
  Class meta = cls->isa;
  move_in_tree(cls, new_superclass);
  move_in_tree(meta, new_superclass ? new_superclass->isa : cls);
  Class root_meta = new_superclass ? new_superclass->isa->isa : meta;
  for_each_in_subtree(meta, [root_meta](Class moved) { moved->isa = root_meta; });
}

void remove_from_tree(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  BATON_ASSERT(!cls->state->first_subclass);
  unlink(cls);
  forget_caches(cls);
  forget_method_lists(cls);
  for (OwnedPiece* piece = cls->state->owned; piece;) std::free(std::exchange(piece, piece->older));
  destroy(std::exchange(cls->state, nullptr));
}

Class first_root_class() { return first_root; }

bool descends_from(Class cls, Class ancestor) {
  while (cls && cls != ancestor) cls = superclass_of(cls);
  return cls != nullptr;
}

void make_immortal(Class cls) {
  if (cls->has(class_flag::immortal)) return;
  cls->set(class_flag::immortal);
  refresh_traits(cls);
}

void* own_memory(Class cls, std::size_t size) {
  BATON_ASSERT_HELD(locks.classes);
  auto* piece = static_cast<OwnedPiece*>(allocate(1, sizeof(OwnedPiece) + size));
  piece->older = std::exchange(state_of(cls).owned, piece);
  return piece + 1;
}

void disown_memory(Class cls, void* memory) {
  OwnedPiece** link = &cls->state->owned;
  while (*link + 1 != memory) link = &(*link)->older;
  std::free(std::exchange(*link, (*link)->older));
}

const char* own_string(Class cls, const char* text) {
  if (!text) return nullptr;
  const std::size_t size = std::strlen(text) + 1;
  return static_cast<char*>(std::memcpy(own_memory(cls, size), text, size));
}

}  // namespace baton
