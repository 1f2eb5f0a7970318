#include "classes/class_table.h"

#include <objc/hooks.h>

#include <utility>

#include "classes/class_names.h"
#include "classes/class_state.h"
#include "support/hooks.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/seams.h"
#include "support/thread_state.h"

Class (*_objc_lookup_class)(const char* name) = nullptr;

namespace baton {

// A name that the hook is being asked about on this thread. It may look that up itself.
struct MissingClass {
  const char* name;
  const MissingClass* outer;
};

namespace {

// A static link of a program that only asks for classes must still bring the runtime's own along.
[[gnu::used]] constinit void (*const link_startup)() = start_runtime;

// Locks: classes.
constinit ClassName* newest_alias = nullptr;
constinit std::atomic<int> class_count{0};

void set_class(ClassName& name, Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  class_count.fetch_add(int{cls != nullptr} - int{name.cls() != nullptr},
                        std::memory_order_relaxed);
  name.named.store(cls, std::memory_order_release);
}

// A constructor that runs before the runtime's may ask for the runtime's own classes.
// True if they may have come only now.
bool make_sure_of_own_classes() {
  static constinit std::atomic<bool> loaded{false};  // Relaxed: it only spares the call.
  if (loaded.load(std::memory_order_relaxed)) [[likely]]
    return false;
  load_own_image();
  loaded.store(true, std::memory_order_relaxed);
  return true;
}

const ClassName* first_name() {
  make_sure_of_own_classes();
  announce_acquire(&locks.classes);
  return newest_class_name();
}

// A lookup now and then finds everything cold, and pays for each line of code and data. Most names
// are literals, so an answer is kept by the name's address. Acquire and release, paired with
// each other: the entry's text.
constexpr std::size_t recent_count = 256;
constexpr std::size_t longest_recent_name = 24;
constinit std::atomic<const ClassName*> recent_names[recent_count];

[[gnu::always_inline]] inline Class recent_class(const char* name) {
  const ClassName* recent =
      recent_names[stripe_of<recent_count>(name)].load(std::memory_order_acquire);
  if (!recent || !name) return nullptr;
  const ClassNamesReading reading;
  for (const char* text = recent->name.text; *text == *name; ++text, ++name) {
    if (*text != '\0') continue;
    Class cls = recent->cls();
    return reading.holds() ? cls : nullptr;
  }
  return nullptr;
}

struct Meaning {
  Class cls;
  Class alias;
  const ClassName* entry;
};

[[gnu::always_inline]] inline Meaning meaning_of(const char* name) {
  announce_acquire(&locks.classes);
  const Named named = Named::of(name);
  for (unsigned attempt = 0;; back_off(attempt++)) {
    const ClassNamesReading reading;
    const ClassName* known = find_class_name(named);
    const Meaning meaning = known ? Meaning{known->cls(), known->alias(), known} : Meaning{};
    if (reading.holds()) [[likely]]
      return meaning;
  }
}

BOOL find_no_class(const char*, Class*) { return NO; }
constinit std::atomic<objc_hook_getClass> class_hook = find_no_class;

[[gnu::noinline]] Class ask_class_hook(const char* name) {
  for (const MissingClass* outer = this_thread.heap->missing_class; outer; outer = outer->outer) {
    if (is_same_text(outer->name, name)) return nullptr;
  }
  const MissingClass missing{name, this_thread.heap->missing_class};
  thread_heap().missing_class = &missing;
  const ScopeExit restorer([&] { this_thread.heap->missing_class = missing.outer; });
  Class cls = nullptr;
  return class_hook.load()(name, &cls) ? cls : nullptr;
}

[[gnu::noinline]] Class look_up_class(const char* name) {
  Class cls = find_class_or_alias(name);
  return cls || !name || class_hook.load() == find_no_class ? cls : ask_class_hook(name);
}

[[gnu::noinline]] Class look_up_or_ask(const char* name) {
  Class cls = look_up_class(name);
  return !cls && name && _objc_lookup_class ? _objc_lookup_class(name) : cls;
}

}  // namespace

Class find_class(const char* name) { return meaning_of(name).cls; }

Class find_class_or_alias(const char* name) {
  if (!name) return nullptr;
  const Meaning known = meaning_of(name);
  if (known.cls) {
    // Threads that look up many names would fight over the table, so it keeps its first ones.
    std::atomic<const ClassName*>& recent = recent_names[stripe_of<recent_count>(name)];
    if (!recent.load(std::memory_order_relaxed) && !options.checkers.races &&
        known.entry->name.length <= longest_recent_name)
      recent.store(known.entry, std::memory_order_release);
    return known.cls;
  }
  if (!known.alias && make_sure_of_own_classes()) return find_class(name);
  // An alias may name a class that is still waiting for its superclass.
  return known.alias && known.alias->state ? known.alias : nullptr;
}

void publish_class(const char* name, Class cls) { set_class(make_class_name(name), cls); }

void withdraw_class(Class cls) {
  if (find_class(cls->name) == cls) set_class(*find_class_name(Named::of(cls->name)), nullptr);
  for (ClassName** link = &newest_alias; *link;) {
    if ((*link)->alias() == cls) {
      std::exchange(*link, (*link)->older_alias)->aliased.store(nullptr, std::memory_order_relaxed);
    } else {
      link = &(*link)->older_alias;
    }
  }
  collect_class_names();
}

bool add_alias(const char* name, Class cls) {
  ClassName& entry = make_class_name(name);
  if (Class known = entry.cls() ? entry.cls() : entry.alias()) return known == cls;
  entry.older_alias = std::exchange(newest_alias, &entry);
  entry.aliased.store(cls, std::memory_order_release);
  return true;
}

}  // namespace baton

using namespace baton;

Class objc_lookUpClass(const char* name) {
  Class cls = recent_class(name);
  return cls ? cls : look_up_class(name);
}

id objc_getClass(const char* name) {
  Class cls = recent_class(name);
  return reinterpret_cast<id>(cls ? cls : look_up_or_ask(name));
}

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass* outOldHook) {
  chain_hook(class_hook, hook, outOldHook);
}

Class objc_getRequiredClass(const char* name) {
  id cls = objc_getClass(name);
  if (!cls) fatal("there is no class named %s", name ? name : "(null)");
  return reinterpret_cast<Class>(cls);
}

id objc_getMetaClass(const char* name) {
  id cls = objc_getClass(name);
  return cls ? reinterpret_cast<id>(cls->isa) : nullptr;
}

int objc_getClassList(Class* buffer, int bufferLen) {
  const ClassName* name = first_name();
  if (!buffer || bufferLen <= 0) return class_count.load(std::memory_order_relaxed);
  int count = 0;
  for (; name && count < bufferLen; name = name->older) {
    if (Class cls = name->cls()) buffer[count++] = cls;
  }
  return count;
}

Class* objc_copyClassList(unsigned int* outCount) {
  for (;;) {
    // One more, for the terminator. If that is filled, classes have come and some were left out.
    const int room = objc_getClassList(nullptr, 0) + 1;
    auto* all = static_cast<Class*>(std::malloc(static_cast<std::size_t>(room) * sizeof(Class)));
    const int count = all ? objc_getClassList(all, room) : 0;
    if (count < room) {
      if (all) all[count] = nullptr;
      if (outCount) *outCount = static_cast<unsigned>(count);
      return all;
    }
    std::free(all);
  }
}

Class objc_next_class(void** enum_state) {
  if (!enum_state) return nullptr;
  const auto* last = static_cast<const ClassName*>(*enum_state);
  for (const ClassName* name = last ? last->older : first_name(); name; name = name->older) {
    *enum_state = const_cast<ClassName*>(name);
    if (Class cls = name->cls()) return cls;
  }
  return nullptr;
}

BOOL class_registerAlias_np(Class cls, const char* alias) {
  if (!cls || !alias) return NO;
  const LockGuard guard(locks.classes);
  return add_alias(alias, cls);
}

// In no header, but libobjc2 exports it and programs declare it for themselves.
extern "C" OBJC_PUBLIC Class alias_getClass(const char* alias) {
  return alias ? meaning_of(alias).alias : nullptr;
}
