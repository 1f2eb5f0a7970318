// Making and disposing of instances.
#pragma once

#include "fast/cells.h"

namespace baton::fast {

// The owner for a new instance of a class: 0 if it is to be shared from the start, and no_tag if
// birth_tag() must be asked.
BATON_FAST Tag quick_birth_tag(Word class_flags) {
  return !host::Sequences::exist || (class_flags & flag::born_shared) ? 0 : host::tag();
}

// `cell` has `size` bytes after its count word, which are whole steps.
BATON_FAST Object* set_up(void* cell, objc_class* cls, Tag owner, std::size_t size) {
  auto* word = static_cast<CountWord*>(cell);
  auto* payload = reinterpret_cast<char*>(word + 1);
  std::size_t offset = 0;
  do {
    __builtin_memset(payload + offset, 0, layout::cell_step);
    keep_loop();
  } while ((offset += layout::cell_step) != size);
  *word = CountWord::fresh(owner, size / layout::cell_step);
  *reinterpret_cast<objc_class**>(payload) = cls;
  return reinterpret_cast<Object*>(payload);
}

// Size class 0 is never cached.
BATON_FAST Object* try_create(objc_class* cls, Word flags, std::size_t size) {
  const Tag owner = quick_birth_tag(flags);
  void* cell = owner != no_tag ? try_take_cell(size / layout::cell_step) : nullptr;
  if (!cell) [[unlikely]]
    return nullptr;
  return set_up(cell, cls, owner, size);
}

BATON_FAST Word flags_of(const objc_class* cls) {
  return load_relaxed(reinterpret_cast<const Class*>(cls)->flags);
}

BATON_FAST Object* try_create(objc_class* cls, Word flags) {
  return try_create(cls, flags, flags & flag::fast_size);
}

template <Object* (*Otherwise)(objc_class*, std::size_t)>
BATON_FAST Object* create_instance(objc_class* cls, std::size_t extra_bytes) {
  if (extra_bytes == 0 && is_readable(cls)) [[likely]] {
    if (Object* object = try_create(cls, flags_of(cls))) [[likely]]
      return object;
  }
  return Otherwise(cls, extra_bytes);
}

// The flag is on the metaclass, because the receiver may be any object.
BATON_FAST bool skips_alloc(const objc_class* receiver) {
  const auto* object = reinterpret_cast<const Object*>(receiver);
  // Acquire, paired with the release in derive_traits(), which +initialize came before.
  return is_readable(object) && (load_acquire(isa_of(object)->flags) & flag::trivial_alloc);
}

template <Object* (*Otherwise)(objc_class*)>
BATON_FAST Object* alloc(objc_class* cls) {
  if (skips_alloc(cls)) [[likely]] {
    if (Object* object = try_create(cls, flags_of(cls))) [[likely]]
      return object;
  }
  return Otherwise(cls);
}

template <Object* (*Otherwise)(objc_class*)>
BATON_FAST Object* alloc_init(objc_class* cls, auto send) {
  if (skips_alloc(cls)) [[likely]] {
    const Word flags = flags_of(cls);
    if (Object* object = try_create(cls, flags)) [[likely]]
      return flags & flag::trivial_init ? object : send(object, host::init_selector());
  }
  return Otherwise(cls);
}

BATON_FAST void destroy_ivars(Object* object, const layout::Plan& plan) {
  const auto* method =
      reinterpret_cast<const layout::Method* const*>(&plan + 1) + plan.constructor_count;
  for (const auto* const* end = method + plan.destructor_count; method != end; ++method) {
    // Acquire, paired with the release that sets a method's code.
    const auto destroy =
        reinterpret_cast<void (*)(Object*, Selector*)>(load_acquire((*method)->code));
    destroy(object, (*method)->selector);
  }
}

// For an object whose destructors have run. Like the next, it gives what object_dispose() does.
BATON_FAST Object* free_instance(Object* object) {
  const CountWord word = load_relaxed(count_word(object));
  if (word.has_any_mark() || host::has_unmarked_entries() ||
      !try_cache_cell(&count_word(object), word.size_class())) [[unlikely]] {
    return host::finish_disposal(object);
  }
  return nullptr;
}

[[gnu::noinline]] inline Object* destroy_instance(Object* object, const layout::Plan& plan) {
  destroy_ivars(object, plan);
  return free_instance(object);
}

template <Object* (*Otherwise)(Object*)>
BATON_FAST Object* dispose(Object* object) {
  if (is_readable(object)) [[likely]] {
    const Class* cls = isa_of(object);
    // Acquires, paired with the releases in derive_traits() and make_plan().
    const Word flags = load_acquire(cls->flags);
    constexpr Word ordinary = flag::traits_known | flag::plain_word;
    if ((flags & ordinary) == ordinary && load_relaxed(count_word(object)).is_exactly_dying())
        [[likely]] {
      if (flags & flag::fast_disposed) return free_instance(object);
      const layout::Plan& plan = *load_acquire(cls->state->plan);
      if (!plan.needs_care) return destroy_instance(object, plan);
    }
  }
  return Otherwise(object);
}

}  // namespace baton::fast
