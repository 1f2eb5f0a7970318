#include "diagnostics/zombies.h"

#include <cstdio>

#include "abi/block.h"
#include "classes/objects.h"
#include "diagnostics/history.h"
#include "diagnostics/traces.h"
#include "support/containers.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"

namespace baton {
namespace {

// Apple's convention. baton_memory.py knows it too.
constexpr const char* zombie_prefix = "_NSZombie_";

struct Death {
  const char* class_name;
  const Trace* trace;
};

// Locks: diagnostics.
constinit Lazy<Map<id, Death>> deaths;
constinit Lazy<NameMap<const char*>> class_names;  // Copies, as a class may be disposed of.
constinit Lazy<Map<const char*, Class>> zombie_classes;

const char* kept_name(const char* name) {
  BATON_ASSERT_HELD(locks.diagnostics);
  if (const char* known = find_or_zero(*class_names, std::string_view(name))) return known;
  const char* copy = copy_string(name);
  class_names->emplace(copy, copy);
  return copy;
}

// A root class without methods, so that every message misses its cache. It is never registered.
Class zombie_class_for(const char* class_name) {
  {
    const LockGuard guard(locks.diagnostics);
    class_name = kept_name(class_name);
    if (Class known = find_or_zero(*zombie_classes, class_name)) return known;
  }
  char name[256];
  std::snprintf(name, sizeof name, "%s%s", zombie_prefix, class_name);
  Class made = objc_allocateClassPair(nullptr, name, 0);
  if (!made) fatal("cannot make the class %s", name);
  const LockGuard guard(locks.diagnostics);
  return zombie_classes->emplace(class_name, made).first->second;
}

Death death_of(id object) {
  const LockGuard guard(locks.diagnostics);
  return find_or_zero(*deaths, object);
}

// `describe` prints the first line, given the name of the class that the object had.
template <typename Describe>
void report_if_zombie(id object, Describe describe) {
  const std::string_view name = isa_of(object)->name;
  const bool is_ours = name.starts_with(zombie_prefix);
  // GNUstep's Foundation makes its own zombies, and decides for itself whether using one is fatal.
  if (!is_ours && name != "NSZombie") return;
  const Death death = death_of(object);
  if (!death.trace) return;
  describe(death.class_name);
  print_backtrace();
  warn("its final release was at:");
  print_frames(*death.trace);
  if (options.history_classes) print_history(object, death.class_name, Suspect::releases);
  if (is_ours) std::abort();
  // Once is enough: forwarding a message sends several more.
  const LockGuard guard(locks.diagnostics);
  deaths->erase(object);
}

void call_dead_block(id block) {
  report_if_zombie(block, [block](const char*) {
    warn("call of deallocated block %p", static_cast<void*>(block));
  });
}

void call_dead_block_stret(void*, id block) { call_dead_block(block); }

}  // namespace

void remember_final_release(id object) {
  const Trace& trace = record_trace();
  const LockGuard guard(locks.diagnostics);
  deaths->insert_or_assign(object, Death{kept_name(isa_of(object)->name), &trace});
}

void make_zombie(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  // The runtime does not see the last release of an object that counts for itself.
  if (!death_of(object).trace) remember_final_release(object);
  if (isa_of(object)->has(class_flag::heap_block)) {
    auto* block = reinterpret_cast<Block*>(object);
    block->invoke = block->flags & block_flag::uses_stret
                        ? reinterpret_cast<void (*)()>(call_dead_block_stret)
                        : reinterpret_cast<void (*)()>(call_dead_block);
  }
  // Release, paired with the address dependency of each load through the isa.
  atomic_word::store_release(object->isa, zombie_class_for(isa_of(object)->name));
}

void report_if_zombie_is_sent(id object, const char* selector) {
  report_if_zombie(object, [=](const char* class_name) {
    warn("-[%s %s]: message sent to deallocated instance %p", class_name, selector,
         static_cast<void*>(object));
  });
}

void report_if_zombie_is_stored_weakly(id object) {
  report_if_zombie(object, [object](const char* class_name) {
    warn("weak reference to deallocated instance %p of class %s", static_cast<void*>(object),
         class_name);
  });
}

}  // namespace baton
