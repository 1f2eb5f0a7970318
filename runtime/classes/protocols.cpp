// Finding protocols, and what conforms to them.
#include "classes/protocols.h"

#include <bitset>
#include <cstring>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/member_lists.h"
#include "support/locks.h"
#include "support/name_table.h"
#include "support/report.h"

namespace baton {
namespace {

// The releases in register_protocol() are paired with these acquires.
struct KnownProtocol {
  Named name;
  std::atomic<Protocol*> shown;
  std::atomic<Protocol*> defined;  // The object itself, unless that is of an older ABI.
  const KnownProtocol* older;

  Protocol* object() const { return shown.load(std::memory_order_acquire); }
  Protocol* definition() const { return defined.load(std::memory_order_acquire); }
};

constinit NameTable<KnownProtocol> protocols;
constinit std::atomic<const KnownProtocol*> newest_protocol{nullptr};
constinit std::atomic<unsigned> protocol_count{0};
// Relaxed: it is set before such a protocol's module can hand it to anyone.
constinit std::atomic<bool> any_of_older_abi{false};

KnownProtocol* find_protocol(const char* name) {
  announce_acquire(&locks.classes);
  return protocols.find(Named::of(name));
}

bool is_empty(Protocol* definition) {
  bool empty = items(definition->protocols).empty();
  for (const int i : {0, 1}) {
    for (const int j : {0, 1}) {
      empty = empty && items(definition->methods[i][j]).empty() &&
              items(definition->properties[i][j]).empty();
    }
  }
  return empty;
}

bool has_older_protocols() { return any_of_older_abi.load(std::memory_order_relaxed); }

bool same_name(Protocol* first, Protocol* second) {
  return first == second || is_same_text(first->name, second->name);
}

bool any_inherits_from(ProtocolList* head, Protocol* ancestor) {
  for (ProtocolList* list = head; list; list = list->next) {
    for (Protocol* protocol : items(list)) {
      if (inherits_from(protocol, ancestor)) return true;
    }
  }
  return false;
}

bool conforms(Class cls, Protocol* protocol) {
  for (; cls; cls = superclass_of(cls)) {
    if (any_inherits_from(first_in_chain(cls->protocols), protocol)) return true;
  }
  return false;
}

Protocol* shown_for(Protocol* listed) {
  const KnownProtocol* known = has_older_protocols() ? find_protocol(listed->name) : nullptr;
  return known ? known->object() : listed;
}

// Only a later list, such as a category's, can name a protocol again.
Protocol** copy_without_repeats(ProtocolList* head, unsigned* out_count) {
  constexpr std::size_t filter_size = 512;
  std::bitset<filter_size> maybe_seen;
  CallerList<Protocol*> all(count_in_chain(head));
  for (ProtocolList* list = head; list; list = list->next) {
    for (Protocol* listed : items(list)) {
      Protocol* protocol = shown_for(listed);
      const std::size_t bit = stripe_of<filter_size>(protocol);
      if (list == head || !maybe_seen[bit] || !all.contains(protocol)) all.push_back(protocol);
      maybe_seen[bit] = true;
    }
  }
  return all.hand_over(out_count);
}

Protocol** copy_protocols(ProtocolList* head, unsigned* out_count) {
  if (head && (head->next || has_older_protocols())) return copy_without_repeats(head, out_count);
  CallerList<Protocol*> all;
  all.append(items(head));
  return all.hand_over(out_count);
}

}  // namespace

Class protocol_class() {
  BATON_ASSERT_HELD(locks.classes);
  static constinit Class cls = nullptr;
  if (!cls) cls = find_class("Protocol");
  if (!cls) fatal("a protocol is used before the runtime's own classes are loaded");
  return cls;
}

Protocol* register_protocol(Protocol* protocol) { return register_protocol(protocol, protocol); }

Protocol* register_protocol(Protocol* object, Protocol* definition) {
  if (object->isa != protocol_class()) object->isa = protocol_class();
  KnownProtocol* known = find_protocol(object->name);
  if (!known) {
    known = create<KnownProtocol>(Named::of(object->name), object, definition,
                                  newest_protocol.load(std::memory_order_relaxed));
    protocols.add(known);
    protocol_count.fetch_add(1, std::memory_order_relaxed);
    newest_protocol.store(known, std::memory_order_release);
  } else if (known->object() != known->definition() && !is_empty(definition)) {
    // The older ABIs emit a forward declaration as an empty protocol, and describe any one less
    // fully.
    if (is_empty(known->definition())) known->shown.store(object, std::memory_order_release);
    known->defined.store(definition, std::memory_order_release);
  }
  return known->object();
}

void register_protocols(ProtocolList* list) {
  for (Protocol*& protocol : items(list)) {
    Protocol* first = register_protocol(protocol);
    // A list that the dynamic linker has taken from an earlier image may be being read.
    if (first != protocol) atomic_word::store_relaxed(protocol, first);
  }
}

void expect_older_protocols() { any_of_older_abi.store(true, std::memory_order_relaxed); }

bool lacks_definition(const char* name) {
  const KnownProtocol* known = find_protocol(name);
  return !known || (known->object() != known->definition() && is_empty(known->definition()));
}

Protocol* canonical(Protocol* protocol) {
  const KnownProtocol* known = has_older_protocols() ? find_protocol(protocol->name) : nullptr;
  return known ? known->definition() : protocol;
}

bool inherits_from(Protocol* protocol, Protocol* ancestor) {
  return same_name(protocol, ancestor) ||
         any_inherits_from(first_in_chain(canonical(protocol)->protocols), ancestor);
}

}  // namespace baton

using namespace baton;

Protocol* objc_getProtocol(const char* name) {
  const KnownProtocol* known = name ? find_protocol(name) : nullptr;
  return known ? known->object() : nullptr;
}

Protocol** objc_copyProtocolList(unsigned int* outCount) {
  announce_acquire(&locks.classes);
  // Acquire, paired with the release in register_protocol().
  const KnownProtocol* known = newest_protocol.load(std::memory_order_acquire);
  CallerList<Protocol*> all(protocol_count.load(std::memory_order_relaxed));
  for (; known; known = known->older) all.push_back(known->object());
  return all.hand_over(outCount);
}

const char* protocol_getName(Protocol* protocol) { return protocol ? protocol->name : nullptr; }

BOOL protocol_isEqual(Protocol* protocol, Protocol* other) {
  return protocol && other && same_name(protocol, other);
}

BOOL protocol_conformsToProtocol(Protocol* protocol, Protocol* other) {
  announce_acquire(&locks.classes);
  return protocol && other && inherits_from(protocol, other);
}

Protocol** protocol_copyProtocolList(Protocol* protocol, unsigned int* outCount) {
  announce_acquire(&locks.classes);
  return copy_protocols(protocol ? first_in_chain(canonical(protocol)->protocols) : nullptr,
                        outCount);
}

BOOL class_conformsToProtocol(Class cls, Protocol* protocol) {
  announce_acquire(&locks.classes);
  return protocol && conforms(cls, protocol);
}

Protocol** class_copyProtocolList(Class cls, unsigned int* outCount) {
  announce_acquire(&locks.classes);
  return copy_protocols(cls ? first_in_chain(cls->protocols) : nullptr, outCount);
}

BOOL class_addProtocol(Class cls, Protocol* protocol) {
  if (!cls || !protocol) return NO;
  const LockGuard guard(locks.classes);
  if (conforms(cls, protocol)) return NO;
  auto* list = own_list<ProtocolList>(cls, 1);
  items(list).front() = protocol;
  prepend(cls->protocols, list);
  return YES;
}
