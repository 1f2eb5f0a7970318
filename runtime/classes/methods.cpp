#include "classes/methods.h"

#include <objc/encoding.h>

#include <atomic>
#include <cstring>

#include "classes/class_state.h"
#include "support/locks.h"
#include "support/seams.h"

std::uint64_t objc_method_cache_version __attribute__((aligned(8))) = 1;

namespace baton {
namespace {

// A Method does not say whose it is. Knowing that for those handed out spares a later
// method_setImplementation() a walk over every class.
struct MethodNote {
  Class owner = nullptr;
  IMP original = nullptr;  // Set once the code has been changed.
  objc_method_description* description = nullptr;
};
constinit Lazy<Map<Method, MethodNote>> notes;

// Few classes are big and searched often enough to pay for an index.
constexpr std::uint32_t scans_before_index = 2048;
constexpr std::uint32_t methods_before_index = 24;

void build_index(Class cls) {
  auto* index = create<MethodIndex>();
  for (Method method : items_in_chain(cls->methods))
    index->emplace(name_of(method->selector), method);
  cls->state->method_index = index;
}

bool types_agree(SEL selector, Method method) {
  return !selector->types || !method->selector->types || selector->key == method->selector->key;
}

// A category may hide a method with one of the same name and other types.
Method find_own_with_types(Class cls, SEL selector) {
  for (MethodList* list = cls->methods; list; list = list->next) {
    for (objc_method& method : items(list)) {
      if (method.selector->key == selector->key) return &method;
    }
  }
  return nullptr;
}

void bump_cache_version() {
  // Release, paired with the loads of users who keep slots. The word is 64 bits on every target.
  __atomic_fetch_add(&objc_method_cache_version, 1, __ATOMIC_RELEASE);
}

void forget_name(Class cls, NameId name) {
  forget_cached_name(cls, name);
  if (affects_traits(name)) forget_traits(cls);
}

IMP set_implementation(Method method, IMP imp) {
  const IMP old = method->imp;
  // Release, paired with the acquire in implementation_of().
  atomic_word::store_release(method->imp, imp);
  const NameId name = name_of(method->selector);
  MethodNote& note = (*notes)[method];
  if (!note.original) note.original = old;
  const auto forget = [name](Class cls) { forget_name(cls, name); };
  if (note.owner) {
    for_each_in_subtree(note.owner, forget);
  } else {
    for_each_class(forget);
  }
  bump_cache_version();
  return old;
}

}  // namespace

Method hand_out(Method method, Class owner) {
  if (method) (*notes)[method].owner = owner;
  return method;
}

Method find_in_list(MethodList* list, NameId name) {
  for (objc_method& method : items(list)) {
    if (name_of(method.selector) == name) return &method;
  }
  return nullptr;
}

Method find_own_method(Class cls, NameId name) {
  ClassState& state = state_of(cls);
  if (state.method_index) return find_or_zero(*state.method_index, name);
  Method method = nullptr;
  std::uint32_t scanned = 0;
  for (MethodList* list = cls->methods; list && !method; list = list->next) {
    method = find_in_list(list, name);
    scanned += static_cast<std::uint32_t>(list->count);
  }
  if (scanned > methods_before_index) state.methods_scanned += scanned;
  if (state.methods_scanned > scans_before_index) build_index(cls);
  return method;
}

FoundMethod find_method(Class cls, NameId name) {
  for (; cls; cls = cls->superclass) {
    if (Method method = find_own_method(cls, name)) return {method, cls};
  }
  return {};
}

FoundMethod find_method(Class cls, SEL selector) {
  const FoundMethod nearest = find_method(cls, name_of(selector));
  for (FoundMethod found = nearest; found;
       found = find_method(found.owner->superclass, name_of(selector))) {
    if (types_agree(selector, found.method)) return found;
    if (Method hidden = find_own_with_types(found.owner, selector)) return {hidden, found.owner};
  }
  return {nearest.method, nearest.owner, nearest.method != nullptr};
}

bool is_vouched_for(const FoundMethod& found, Class voucher, KnownName marker) {
  const IMP original = find_or_zero(*notes, found.method).original;
  return find_own_method(voucher, marker) && (!original || original == found.method->imp);
}

void add_method_list(Class cls, MethodList* list) {
  if (!list) return;
  MethodIndex* index = state_of(cls).method_index;
  prepend(cls->methods, list);
  bool traits_affected = false;
  for (objc_method& method : items(list)) {
    if (index) (*index)[name_of(method.selector)] = &method;
    traits_affected |= affects_traits(name_of(method.selector));
  }
  for_each_in_subtree(cls, [&](Class heir) {
    if (traits_affected) forget_traits(heir);
    if (heir->state->cache_used == 0) return;
    for (const objc_method& method : items(list))
      forget_cached_name(heir, name_of(method.selector));
  });
  bump_cache_version();
}

bool add_method(Class cls, SEL selector, IMP imp, const char* types) {
  if (find_own_method(cls, name_of(selector))) return false;
  if (!types) types = selector->types;
  constexpr std::size_t list_bytes = list_size<MethodList>(1);
  const std::size_t types_bytes = types ? std::strlen(types) + 1 : 0;
  auto* memory = static_cast<char*>(own_memory(cls, list_bytes + types_bytes));
  if (types) types = static_cast<char*>(std::memcpy(memory + list_bytes, types, types_bytes));
  auto* list = format_list<MethodList>(memory, 1);
  items(list).front() = {imp, sel_registerTypedName_np(sel_getName(selector), types), types};
  add_method_list(cls, list);
  return true;
}

IMP replace_method(Class cls, SEL selector, IMP imp, const char* types) {
  if (add_method(cls, selector, imp, types)) return nullptr;
  return set_implementation(hand_out(find_own_method(cls, name_of(selector)), cls), imp);
}

void forget_method_lists(Class cls) {
  for (Method method : items_in_chain(cls->methods)) {
    destroy(find_or_zero(*notes, method).description);
    notes->erase(method);
  }
  cls->methods = nullptr;
  destroy(std::exchange(cls->state->method_index, nullptr));
  cls->state->methods_scanned = 0;
  bump_cache_version();
}

void all_methods_changed(Class top) {
  for_each_in_subtree(top, [](Class cls) {
    forget_cached_methods(cls);
    forget_traits(cls);
  });
  bump_cache_version();
}

}  // namespace baton

using namespace baton;

Method* class_copyMethodList(Class cls, unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  return items_in_chain<CallerList>(cls ? cls->methods : nullptr).hand_over(outCount);
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char* types) {
  if (!cls || !name || !imp) return NO;
  const LockGuard guard(locks.classes);
  return add_method(cls, registered(name), imp, types);
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char* types) {
  if (!cls || !name || !imp) return nullptr;
  const LockGuard guard(locks.classes);
  return replace_method(cls, registered(name), imp, types);
}

SEL method_getName(Method method) { return method ? method->selector : nullptr; }

SEL method_getTypedSelector_np(Method method) { return method_getName(method); }

const char* method_getTypeEncoding(Method method) {
  if (!method) return nullptr;
  // A compiled method's own string is the extended encoding, which most parsers do not expect.
  const bool extended = method->types && std::strpbrk(method->types, "\"<");
  return (extended || !method->types) && method->selector->types ? method->selector->types
                                                                 : method->types;
}

objc_method_description* method_getDescription(Method method) {
  if (!method) return nullptr;
  const LockGuard guard(locks.classes);
  objc_method_description*& description = (*notes)[method].description;
  if (!description) {
    description = create<objc_method_description>(method->selector, method_getTypeEncoding(method));
  }
  return description;
}

IMP method_getImplementation(Method method) { return method ? implementation_of(method) : nullptr; }

IMP method_setImplementation(Method method, IMP imp) {
  if (!method || !imp) return nullptr;
  const LockGuard guard(locks.classes);
  return set_implementation(method, imp);
}

void method_exchangeImplementations(Method first, Method second) {
  if (!first || !second) return;
  const LockGuard guard(locks.classes);
  set_implementation(second, set_implementation(first, second->imp));
}
