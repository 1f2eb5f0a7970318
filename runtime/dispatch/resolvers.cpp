#include "dispatch/resolvers.h"

#include <cstring>
#include <utility>

#include "classes/objects.h"
#include "dispatch/class_caches.h"
#include "dispatch/initialize.h"
#include "support/thread_state.h"

namespace baton {
namespace {

// A resolver may ask about a name that it has made from the one that it was given, and so on
// without end. Such names get longer.
constexpr int most_longer_names = 4;
constexpr int deepest_questions = 64;

// Asking these would only send +initialize to every class that a program looks at.
bool always_refuses(Class owner, Method resolver) {
  if (!is_same_text(owner->name, "NSObject") && !is_same_text(owner->name, "BatonObject"))
    return false;
  MethodList* first_list = owner->methods;
  while (first_list->next) first_list = first_list->next;
  return owner->state->origin == Origin::compiled &&
         find_in_list(first_list, name_of(resolver->selector)) == resolver &&
         has_original_code(resolver);
}

void refresh_resolver(Class cls, KnownName name, std::uintptr_t flag) {
  Method own = find_own_method(cls, name);
  const bool resolves =
      own ? !always_refuses(cls, own) : cls->superclass && cls->superclass->has(flag);
  if (resolves != cls->has(flag)) resolves ? cls->set(flag) : cls->clear(flag);
}

void ask_resolver(Class cls, SEL selector) {
  const NameId resolver = cls->is_meta() ? name_resolve_class_method : name_resolve_instance_method;
  Class plain_class = visible_class(cls->state->plain_class);
  ensure_initialized(plain_class);
  acquire_initializations();
  Method method = method_for(plain_class->isa, known_selectors[resolver].key);
  if (!method) return;
  // Its answer means little: many add the method and then return what `super` says.
  reinterpret_cast<BOOL (*)(Class, SEL, SEL)>(implementation_of(method))(
      plain_class, method->selector, selector);
}

// Acquire, paired with the release in bump_cache_version(). Half of it is enough to tell a change.
std::uint32_t methods_version() {
  return static_cast<std::uint32_t>(__atomic_load_n(&objc_method_cache_version, __ATOMIC_ACQUIRE));
}

bool has_refused(const ClassState& state, NameId name) {
  // Acquires, paired with the releases in note_refusal() and add_name().
  if (state.refusals_version.load(std::memory_order_acquire) != methods_version()) return false;
  const NameSet* refusals = state.refusals.load(std::memory_order_acquire);
  return refusals && refusals->contains(name);
}

void note_refusal(Class cls, NameId name, std::uint32_t version) {
  const LockGuard guard(locks.classes);
  if (version != methods_version()) return;
  ClassState& state = *cls->state;
  if (state.refusals_version.load(std::memory_order_relaxed) != version) {
    remove_all_names(state.refusals.load(std::memory_order_relaxed));
    state.refusals_version.store(version, std::memory_order_release);
  }
  add_name(cls, state.refusals, name);
}

}  // namespace

Resolving::Resolving(Class cls, SEL selector)
    : cls_(visible_class(cls)),
      name_(name_of(selector)),
      length_(std::strlen(sel_getName(selector))),
      outer_(std::exchange(thread_heap().resolving, this)) {}

Resolving::~Resolving() { this_thread.heap->resolving = outer_; }

bool Resolving::is_repeated() const {
  const Resolving* other = outer_;
  while (other && (other->cls_ != cls_ || other->name_ != name_)) other = other->outer_;
  return other != nullptr;
}

bool Resolving::seems_endless() const {
  int depth = 0;
  int longer_names = 0;
  for (const Resolving *inner = this, *other = outer_; other; other = other->outer_) {
    if (other->cls_ != cls_) continue;
    ++depth;
    longer_names += int{std::exchange(inner, other)->length_ > other->length_};
  }
  return longer_names >= most_longer_names || depth >= deepest_questions;
}

void refresh_resolvers(Class cls) {
  BATON_ASSERT_HELD(locks.classes);
  // A root class's instance methods are its class methods too.
  if (!cls->is_meta() && cls->superclass) return;
  refresh_resolver(cls, name_resolve_instance_method, class_flag::resolves_instance_methods);
  refresh_resolver(cls, name_resolve_class_method, class_flag::resolves_class_methods);
}

bool resolve_for_send(Class cls, SEL selector) {
  const Resolving resolving(cls, selector);
  if (resolving.is_repeated()) return false;
  ask_resolver(cls, selector);
  return true;
}

bool resolve_for_question(Class cls, SEL selector) {
  const NameId name = name_of(selector);
  const ClassState& state = *cls->state;
  if (has_refused(state, name) || state.plain_class->state->origin == Origin::under_construction)
    return false;
  const Resolving resolving(cls, selector);
  if (resolving.is_repeated() || resolving.seems_endless()) return false;
  // +initialize may change methods too.
  ensure_initialized(cls);
  const std::uint32_t version = methods_version();
  if (!has_method_named(cls, name)) ask_resolver(cls, selector);
  // An inner resolver may have refused only for lack of what an outer one has yet to add.
  if (resolving.is_outermost() && cls->has(class_flag::ready) && !has_method_named(cls, name))
    note_refusal(cls, name, version);
  return true;
}

}  // namespace baton
