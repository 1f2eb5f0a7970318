#include "classes/class_table.h"

#include <objc/hooks.h>

#include <algorithm>

#include "classes/class_state.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"

Class (*_objc_lookup_class)(const char* name) = nullptr;

namespace baton {
namespace {

// A static link of a program that only asks for classes must still bring the runtime's own along.
[[gnu::used]] constinit void (*const link_startup)() = start_runtime;

constinit Lazy<NameMap<Class>> classes;
constinit Lazy<NameMap<Class>> aliases;

Class find_class_or_alias(std::string_view name) {
  Class cls = find_or_zero(*classes, name);
  if (!cls) cls = find_or_zero(*aliases, name);
  // An alias may name a class that is still waiting for its superclass.
  return cls && cls->state ? cls : nullptr;
}

}  // namespace

Class find_class(const char* name) { return find_or_zero(*classes, std::string_view(name)); }

void publish_class(const char* name, Class cls) {
  // Erased first, because the old key points into the old class.
  classes->erase(name);
  classes->emplace(name, cls);
}

void withdraw_class(Class cls) {
  if (find_class(cls->name) == cls) classes->erase(cls->name);
  for (auto alias = aliases->begin(); alias != aliases->end();) {
    if (alias->second != cls) {
      ++alias;
      continue;
    }
    const char* name = alias->first.data();
    alias = aliases->erase(alias);
    std::free(const_cast<char*>(name));
  }
}

bool add_alias(const char* name, Class cls) {
  Class known = find_class(name);
  if (!known) known = find_or_zero(*aliases, std::string_view(name));
  if (!known) aliases->emplace(copy_string(name), cls);
  return !known || known == cls;
}

}  // namespace baton

using namespace baton;

Class objc_lookUpClass(const char* name) {
  if (!name) return nullptr;
  const LockGuard guard(locks.classes);
  return find_class_or_alias(name);
}

id objc_getClass(const char* name) {
  Class cls = objc_lookUpClass(name);
  if (!cls && name && _objc_lookup_class) cls = _objc_lookup_class(name);
  return reinterpret_cast<id>(cls);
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

id objc_lookup_class(const char* name) { return objc_getClass(name); }

id objc_get_class(const char* name) {
  return name ? reinterpret_cast<id>(objc_getRequiredClass(name)) : nullptr;
}

id objc_get_meta_class(const char* name) { return objc_getMetaClass(name); }

int objc_getClassList(Class* buffer, int bufferLen) {
  const LockGuard guard(locks.classes);
  const int total = static_cast<int>(classes->size());
  if (!buffer || bufferLen <= 0) return total;
  const int count = std::min(bufferLen, total);
  auto entry = classes->begin();
  for (int i = 0; i < count; ++i, ++entry) buffer[i] = entry->second;
  return count;
}

Class* objc_copyClassList(unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<Class> all;
  for (const auto& [name, cls] : *classes) all.push_back(cls);
  return all.hand_over(outCount);
}

Class objc_next_class(void** enum_state) {
  if (!enum_state) return nullptr;
  const LockGuard guard(locks.classes);
  const auto* last_name = static_cast<const char*>(*enum_state);
  auto entry = last_name ? classes->find(last_name) : classes->begin();
  if (last_name && entry != classes->end()) ++entry;
  if (entry == classes->end()) return nullptr;
  *enum_state = const_cast<char*>(entry->first.data());
  return entry->second;
}

BOOL class_registerAlias_np(Class cls, const char* alias) {
  if (!cls || !alias) return NO;
  const LockGuard guard(locks.classes);
  return add_alias(alias, cls);
}

// In no header, but libobjc2 exports it and programs declare it for themselves.
extern "C" OBJC_PUBLIC Class alias_getClass(const char* alias) {
  const LockGuard guard(locks.classes);
  return alias ? find_or_zero(*aliases, std::string_view(alias)) : nullptr;
}
