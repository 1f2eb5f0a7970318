// Making and disposing of instances. lifetime/allocation.cpp and lifetime/disposal.cpp explain it.
#pragma once

#include "fast/counting.h"

extern "C" {
baton::fast::Object* objc_alloc(baton::fast::Object*);
baton::fast::Object* objc_alloc_init(baton::fast::Object*);
baton::fast::Object* class_createInstance(baton::fast::Class*, std::size_t);
baton::fast::Object* object_dispose(baton::fast::Object*);
}

namespace baton::fast {

// Null if this thread's cache cannot supply the instance. Size class 0 is never cached.
BATON_FAST Object* try_create(Class* cls, Word flags) {
  const Word size = flags & flag::fast_size;
  const Word tag = !Sequences::exist || (flags & flag::born_shared) ? 0 : this_thread().tag;
  layout::CellList& list = this_thread().cells[size / layout::cell_step];
  layout::Cell* cell = list.first;
  if (tag == count::no_tag || !cell || cell->word != count::freed_pattern) [[unlikely]]
    return nullptr;
  list.first = cell->next;
  ++list.room;
  char* payload = reinterpret_cast<char*>(&cell->isa);
  Word offset = 0;
  do {
    __builtin_memset(payload + offset, 0, layout::cell_step);
    // Keeps the compiler from turning a few stores into a call.
    __asm__ volatile("" ::: "memory");
  } while ((offset += layout::cell_step) != size);
  cell->word = tag | size / layout::cell_step << count::size_class_shift;
  cell->isa = cls;
  return reinterpret_cast<Object*>(payload);
}

BATON_FAST Object* create_instance(Class* cls, std::size_t extra_bytes) {
  if (extra_bytes == 0 && is_readable(cls)) [[likely]] {
    if (Object* object = try_create(cls, load_relaxed(cls->flags))) [[likely]]
      return object;
  }
  BATON_JUMP class_createInstance(cls, extra_bytes);
}

// The receiver may be any object. Acquire, paired with the release in derive_traits().
BATON_FAST bool skips_alloc(const Object* receiver) {
  return is_readable(receiver) && (load_acquire(isa_of(receiver)->flags) & flag::trivial_alloc);
}

BATON_FAST Object* alloc(Object* receiver) {
  if (skips_alloc(receiver)) [[likely]] {
    auto* cls = reinterpret_cast<Class*>(receiver);
    if (Object* object = try_create(cls, load_relaxed(cls->flags))) [[likely]]
      return object;
  }
  BATON_JUMP objc_alloc(receiver);
}

template <void (*Send)()>
BATON_FAST Object* alloc_init(Object* receiver) {
  if (skips_alloc(receiver)) [[likely]] {
    auto* cls = reinterpret_cast<Class*>(receiver);
    const Word flags = load_relaxed(cls->flags);
    if (Object* object = try_create(cls, flags)) [[likely]] {
      if (flags & flag::trivial_init) return object;
      auto* send = reinterpret_cast<Object* (*)(Object*, Selector*)>(Send);
      return send(object, link.init);
    }
  }
  return objc_alloc_init(receiver);
}

// For an object whose destructors have run.
BATON_FAST Object* free_instance(Object* object) {
  const Word word = load_relaxed(word_of(object));
  layout::CellList& list =
      this_thread().cells[(word & (count::one - 1)) >> count::size_class_shift];
  if ((word & (count::weak_mark | count::associated_mark)) || list.room == 0 ||
      load_relaxed(*link.unmarked_entries)) [[unlikely]] {
    return link.finish_disposal(object);
  }
  auto* cell = reinterpret_cast<layout::Cell*>(&word_of(object));
  --list.room;
  cell->word = count::freed_pattern;
  cell->next = list.first;
  list.first = cell;
  return nullptr;
}

[[gnu::noinline]] inline Object* destroy_instance(Object* object, const layout::Plan& plan) {
  const auto* method =
      reinterpret_cast<const layout::Method* const*>(&plan + 1) + plan.constructor_count;
  for (const auto* const* end = method + plan.destructor_count; method != end; ++method) {
    // Acquire, paired with the release that sets a method's code.
    const auto destroy =
        reinterpret_cast<void (*)(Object*, Selector*)>(load_acquire((*method)->code));
    destroy(object, (*method)->selector);
  }
  return free_instance(object);
}

BATON_FAST Object* dispose(Object* object) {
  if (is_readable(object)) [[likely]] {
    const Class* cls = isa_of(object);
    // Acquires, paired with the releases in derive_traits() and make_plan().
    const Word flags = load_acquire(cls->flags);
    constexpr Word ordinary = flag::traits_known | flag::plain_word;
    if ((flags & ordinary) == ordinary &&
        (load_relaxed(word_of(object)) & ~(count::one - 1)) == count::dying_pattern) [[likely]] {
      if (flags & flag::fast_disposed) return free_instance(object);
      const layout::Plan& plan = *load_acquire(cls->state->plan);
      if (!plan.needs_care) return destroy_instance(object, plan);
    }
  }
  return object_dispose(object);
}

}  // namespace baton::fast
