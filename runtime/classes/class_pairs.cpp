// Making classes at run time, and changing their superclasses.
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/ivars.h"
#include "support/locks.h"
#include "support/report.h"
#include "types/caller_strings.h"

using namespace baton;

namespace {

// One block, which starts with the class, also holds its metaclass and their name.
Class allocate_pair(std::string_view name, std::size_t extra_bytes) {
  if (extra_bytes > SIZE_MAX / 8) return nullptr;
  constexpr std::size_t alignment = alignof(std::max_align_t);
  const std::size_t each = (sizeof(objc_class) + extra_bytes + alignment - 1) & ~(alignment - 1);
  auto* block = static_cast<char*>(std::calloc(1, 2 * each + name.size() + 1));
  if (!block) return nullptr;
  auto* cls = reinterpret_cast<Class>(block);
  cls->isa = reinterpret_cast<Class>(block + each);
  cls->isa->info.store(objc_class::meta_bit, std::memory_order_relaxed);
  write_string(block + 2 * each, name);
  cls->name = cls->isa->name = block + 2 * each;
  return cls;
}

}  // namespace

Class objc_allocateClassPair(Class superclass, const char* name, size_t extraBytes) {
  if (!name || find_class_or_alias(name) || (superclass && !is_plain(superclass))) return nullptr;
  Class cls = allocate_pair(name, extraBytes);
  if (!cls) return nullptr;
  const LockGuard guard(locks.classes);
  if (superclass) state_of(superclass);
  cls->superclass = superclass;
  add_pair_to_tree(cls, Origin::under_construction);
  lay_out_ivars(cls);
  return cls;
}

void objc_registerClassPair(Class cls) {
  if (!cls) return;
  const LockGuard guard(locks.classes);
  if (cls->is_meta() || state_of(cls).origin != Origin::under_construction) {
    warn("%s: class %s is not under construction", __func__, cls->name);
    return;
  }
  cls->state->origin = Origin::constructed;
  if (find_class(cls->name)) {
    warn("%s: there is a class named %s already, which keeps the name", __func__, cls->name);
  } else {
    publish_class(cls->name, cls);
  }
}

Class class_setSuperclass(Class cls, Class newSuper) {
  if (!cls || !newSuper) return nullptr;
  // A class that is in use never has an uninitialised superclass.
  if (cls->has(class_flag::ready)) initialize_class(newSuper);
  const LockGuard guard(locks.classes);
  state_of(cls);
  state_of(newSuper);
  if (descends_from(newSuper, cls)) {
    fatal("%s: class %s would inherit from itself through %s", __func__, cls->name, newSuper->name);
  }
  Class old = cls->superclass;
  if (is_plain(cls) && is_plain(newSuper)) {
    move_pair_in_tree(cls, newSuper);
  } else {
    move_in_tree(cls, newSuper);
  }
  return old;
}
