#include "classes/methods.h"

#include <objc/encoding.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "classes/class_state.h"
#include "classes/member_lists.h"
#include "support/locks.h"
#include "support/seams.h"
#include "support/watch.h"

std::uint64_t objc_method_cache_version __attribute__((aligned(8))) = 1;

namespace baton {
namespace {

// What few methods need.
struct MethodNote {
  IMP original = nullptr;  // Set once the code of a method that affects traits has been changed.
  objc_method_description* description = nullptr;
  bool is_reported = false;
  // For -autorelease: the code that it had last, and a function that was installed over itself.
  IMP displaced = nullptr;
  IMP reinstalled = nullptr;
  IMP beneath_reinstalled = nullptr;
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

Method scan_own_methods(Class cls, NameId name, std::uint32_t& scanned) {
  for (MethodList* list = first_in_chain(cls->methods); list; list = list->next) {
    scanned += static_cast<std::uint32_t>(items(list).size());
    if (Method method = find_in_list(list, name)) return method;
  }
  return nullptr;
}

FoundMethod find_nearest(Class cls, NameId name, Locked locked) {
  for (std::uint32_t scanned = 0; cls; cls = superclass_of(cls)) {
    if (!first_in_chain(cls->methods)) continue;
    Method method =
        locked == Locked::yes ? find_own_method(cls, name) : scan_own_methods(cls, name, scanned);
    if (method) return {method, cls};
  }
  return {};
}

// The subclasses of one class tend to be sent the same inherited methods, one after another. So the
// last few searches above a class are remembered, until any class's methods change.
struct InheritedMethod {
  Class superclass;
  NameId name;
  std::uint32_t changes;
  Method method;
  Class owner;
};
constexpr std::size_t remembered_count = 64;
// Locks: classes.
constinit InheritedMethod remembered[remembered_count]{};
constinit std::uint32_t method_changes = 0;

FoundMethod find_nearest_remembering(Class cls, NameId name) {
  if (Method own = cls->methods ? find_own_method(cls, name) : nullptr) return {own, cls};
  if (!cls->superclass) return {};
  InheritedMethod& known =
      remembered[(stripe_of<remembered_count>(cls->superclass) + name) % remembered_count];
  if (known.superclass != cls->superclass || known.name != name ||
      known.changes != method_changes) {
    const FoundMethod found = find_nearest(cls->superclass, name, Locked::yes);
    known = {cls->superclass, name, method_changes, found.method, found.owner};
  }
  return {known.method, known.owner};
}

// Before a class's methods or superclass are searched again after a change.
void forget_searches() {
  if (++method_changes == 0) std::ranges::fill(remembered, InheritedMethod{});
}

// For a key that the nearest method's does not equal. A category may hide a method with one of the
// same name and other types, so this goes through every list.
[[gnu::noinline]] FoundMethod find_fitting(const FoundMethod& nearest, std::uintptr_t key) {
  FoundMethod found{nearest.method, nearest.owner, Fit::none, true};
  for (Class cls = nearest.owner; cls; cls = superclass_of(cls)) {
    for (MethodList* list = first_in_chain(cls->methods); list; list = list->next) {
      Method method = find_in_list(list, selector_key::name(key));
      if (!method) continue;
      if (const Fit fit = found.fit == Fit::none ? fit_of(key, method) : Fit::none;
          fit != Fit::none)
        found = {method, cls, fit, true, method == nearest.method ? nullptr : nearest.method};
      found.types_differ = !types_agree(key, method);
      if (!found.types_differ) return found;
    }
  }
  return found;
}

void bump_cache_version() {
  // Release, paired with the loads of users who keep slots. The word is 64 bits on every target.
  __atomic_fetch_add(&objc_method_cache_version, 1, __ATOMIC_RELEASE);
}

template <typename Visit>
void for_each_class_with(Method method, Visit visit) {
  if (Class owner = owner_of(method)) for_each_in_subtree(owner, visit);
}

// Whether objc_autorelease() would send a method of this class that has its original code.
bool is_autorelease_sent(Class cls) {
  return cls->is_meta() || !find_own_method(cls, name_arc_compliant);
}

// What a method is to hold when it is given other code.
IMP prepared_code(Method method, IMP code) {
  Class owner = name_of(method->selector) == name_autorelease ? owner_of(method) : nullptr;
  if (!owner) return code;
  const IMP original = find_or_zero(*notes, method).original;
  const bool is_original = code == (original ? original : method->imp);
  return !is_original || is_autorelease_sent(owner) ? wrapped_override(code) : code;
}

// For a method whose code has just been changed from `old`.
void follow_new_code(Method method, IMP old) {
  BATON_ASSERT_HELD(locks.classes);
  const NameId name = name_of(method->selector);
  if (affects_traits(name) && !(*notes)[method].original) (*notes)[method].original = old;
  if (name == name_autorelease && old != method->imp) (*notes)[method].displaced = old;
  for_each_class_with(method, [name](Class cls) {
    if (affects_traits(name)) refresh_traits(cls);
    refresh_cached_name(cls, name);
  });
  bump_cache_version();
}

IMP set_implementation(Method method, IMP imp) {
  const IMP old = method->imp;
  const IMP prepared = prepared_code(method, imp);
  if (prepared == old && prepared != imp) {
    MethodNote& note = (*notes)[method];
    note.reinstalled = imp;
    note.beneath_reinstalled = note.displaced;
    has_reinstalled_override.store(true, std::memory_order_relaxed);
  }
  // Release, paired with the acquire in implementation_of().
  atomic_word::store_release(method->imp, prepared);
  follow_new_code(method, old);
  return old;
}

// A swizzled method calls the other, so it would call itself without end in a cache that had only
// one of the changes. Sends go to the methods themselves meanwhile.
void exchange_implementations(Method first, Method second) {
  for (Method method : {first, second}) {
    for_each_class_with(
        method, [method](Class cls) { suspend_cached_sends(cls, name_of(method->selector)); });
  }
  const IMP first_code = first->imp;
  const IMP second_code = second->imp;
  // Releases, paired with the acquire in implementation_of().
  atomic_word::store_release(first->imp, prepared_code(first, second_code));
  atomic_word::store_release(second->imp, prepared_code(second, first_code));
  follow_new_code(first, first_code);
  follow_new_code(second, second_code);
}

}  // namespace

MethodList* adopt_methods(Class cls, EmittedMethodList* list) {
  if (!list) return nullptr;
  auto* place = reinterpret_cast<objc_method*>(list + 1);
  const std::size_t count = items(list).size();
  // A later compiler may make the items longer.
  if (list->stride != sizeof(objc_method)) {
    for (const objc_method& method : items(list)) std::memmove(place++, &method, sizeof method);
  }
  return new (list) MethodList{nullptr, 2 * count + 1, cls};
}

Method find_in_list(MethodList* list, NameId name) {
  for (objc_method& method : items(list)) {
    if (name_of(method.selector) == name) return &method;
  }
  return nullptr;
}

Method find_own_method(Class cls, NameId name) {
  BATON_ASSERT_HELD(locks.classes);
  ClassState& state = state_of(cls);
  if (state.method_index) return find_or_zero(*state.method_index, name);
  std::uint32_t scanned = 0;
  Method method = scan_own_methods(cls, name, scanned);
  if (scanned > methods_before_index) state.methods_scanned += scanned;
  if (state.methods_scanned > scans_before_index) build_index(cls);
  return method;
}

FoundMethod find_method(Class cls, NameId name) { return find_nearest(cls, name, Locked::yes); }

FoundMethod find_method_for_key(Class cls, std::uintptr_t key, Locked locked) {
  const NameId name = selector_key::name(key);
  const FoundMethod nearest =
      locked == Locked::yes ? find_nearest_remembering(cls, name) : find_nearest(cls, name, locked);
  return !nearest || types_agree(key, nearest.method) ? nearest : find_fitting(nearest, key);
}

bool is_reported(Method passed_over) {
  BATON_ASSERT_HELD(locks.classes);
  return find_or_zero(*notes, passed_over).is_reported;
}

bool start_report(Method passed_over) {
  BATON_ASSERT_HELD(locks.classes);
  return !std::exchange((*notes)[passed_over].is_reported, true);
}

Class owner_of(Method method) {
  auto* before = reinterpret_cast<MethodList*>(method) - 1;
  while (before->twice_count_plus_one % 2 == 0) --before;
  return before->owner;
}

bool has_original_code(Method method) {
  const IMP original = find_or_zero(*notes, method).original;
  return !original || original == method->imp;
}

bool is_vouched_for(const FoundMethod& found, Class voucher, KnownName marker) {
  return find_own_method(voucher, marker) && has_original_code(found.method);
}

void wrap_autorelease(Class cls, MethodList* list) {
  Method method = find_in_list(list, name_autorelease);
  if (method && is_autorelease_sent(cls) &&
      (cls->is_meta() || !find_in_list(list, name_arc_compliant)))
    method->imp = wrapped_override(method->imp);
}

IMP code_beneath_reinstalled(Class cls, IMP code) {
  for (FoundMethod found = find_method(cls, name_autorelease); found;) {
    const MethodNote note = find_or_zero(*notes, found.method);
    found = find_method(found.owner->superclass, name_autorelease);
    if (note.reinstalled != code) continue;
    if (note.beneath_reinstalled) return note.beneath_reinstalled;
    if (found) return found.method->imp;
  }
  return code;
}

void add_method_list(Class cls, MethodList* list) {
  if (!list) return;
  BATON_ASSERT_HELD(locks.classes);
  BATON_ASSERT(list->owner == cls);
  MethodIndex* index = state_of(cls).method_index;
  if (options.print_type_mismatches) watch_methods(cls, list);
  wrap_autorelease(cls, list);
  const NamesChanging changing;
  prepend(cls->methods, list);
  forget_searches();
  bool traits_affected = false;
  for (objc_method& method : items(list)) {
    if (index) (*index)[name_of(method.selector)] = &method;
    traits_affected |= affects_traits(name_of(method.selector));
  }
  for_each_in_subtree(cls, [&](Class subclass) {
    if (traits_affected) refresh_traits(subclass);
    const ClassState& state = *subclass->state;
    if (state.sends_used + state.methods_used == 0 && !state.names.load(std::memory_order_relaxed))
      return;
    for (const objc_method& method : items(list))
      refresh_cached_name(subclass, name_of(method.selector));
  });
  bump_cache_version();
}

bool add_method(Class cls, SEL selector, IMP imp, const char* types) {
  if (find_own_method(cls, name_of(selector))) return false;
  if (!types_or_null(types) && selector->types) types = selector->types;
  constexpr std::size_t list_bytes = list_size<MethodList>(1);
  const std::size_t types_bytes = types ? std::strlen(types) + 1 : 0;
  auto* memory = static_cast<char*>(own_memory(cls, list_bytes + types_bytes));
  if (types) types = static_cast<char*>(std::memcpy(memory + list_bytes, types, types_bytes));
  auto* list = adopt_methods(cls, format_list<EmittedMethodList>(memory, 1));
  // The runtime's own selectors last, and registering their names would displace users' literals.
  const bool keeps_selector = !types_or_null(types) && is_known_selector(selector);
  if (!keeps_selector) selector = sel_registerTypedName_np(sel_getName(selector), types);
  items(list).front() = {imp, selector, types};
  add_method_list(cls, list);
  return true;
}

IMP replace_method(Class cls, SEL selector, IMP imp, const char* types) {
  if (add_method(cls, selector, imp, types)) return nullptr;
  return set_implementation(find_own_method(cls, name_of(selector)), imp);
}

void forget_method_lists(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  for (Method method : items_in_chain(notes->empty() ? nullptr : cls->methods)) {
    destroy(find_or_zero(*notes, method).description);
    notes->erase(method);
  }
  cls->methods = nullptr;
  forget_searches();
  destroy(std::exchange(cls->state->method_index, nullptr));
  cls->state->methods_scanned = 0;
  bump_cache_version();
}

void all_methods_changed(Class top) {
  BATON_ASSERT_HELD(locks.classes);
  forget_searches();
  for_each_in_subtree(top, [](Class cls) {
    refresh_traits(cls);
    refresh_cached_methods(cls);
  });
  bump_cache_version();
}

}  // namespace baton

using namespace baton;

Method* class_copyMethodList(Class cls, unsigned int* outCount) {
  announce_acquire(&locks.classes);
  return copy_members(cls && cls->state ? first_in_chain(cls->methods) : nullptr, outCount);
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
  exchange_implementations(first, second);
}

void _objc_flush_caches(Class) { bump_cache_version(); }
