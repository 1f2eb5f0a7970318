// Finding protocols, and what conforms to them.
#include "classes/protocols.h"

#include <cstring>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

struct KnownProtocol {
  Protocol* object;
  Protocol* definition;  // The object itself, unless that is of an older ABI.
};
constinit Lazy<NameMap<KnownProtocol>> protocols;

KnownProtocol find_protocol(std::string_view name) { return find_or_zero(*protocols, name); }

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

bool same_name(Protocol* first, Protocol* second) {
  return first == second || std::strcmp(first->name, second->name) == 0;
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
  for (; cls; cls = cls->superclass) {
    if (any_inherits_from(cls->protocols, protocol)) return true;
  }
  return false;
}

Protocol** copy_protocols(ProtocolList* head, unsigned* out_count) {
  CallerList<Protocol*> all;
  for (ProtocolList* list = head; list; list = list->next) {
    for (Protocol* listed : items(list)) {
      Protocol* protocol = find_protocol(listed->name).object;
      if (!protocol) protocol = listed;
      if (!all.contains(protocol)) all.push_back(protocol);
    }
  }
  return all.hand_over(out_count);
}

}  // namespace

Class protocol_class() {
  static constinit Class cls = nullptr;
  if (!cls) cls = find_class("Protocol");
  if (!cls) fatal("a protocol is used before the runtime's own classes are loaded");
  return cls;
}

Protocol* register_protocol(Protocol* protocol) { return register_protocol(protocol, protocol); }

Protocol* register_protocol(Protocol* object, Protocol* definition) {
  object->isa = protocol_class();
  KnownProtocol& known =
      protocols->try_emplace(object->name, KnownProtocol{object, definition}).first.value();
  // The older ABIs emit a forward declaration as an empty protocol, and describe any one less
  // fully.
  if (known.object != known.definition && !is_empty(definition)) {
    if (is_empty(known.definition)) known.object = object;
    known.definition = definition;
  }
  return known.object;
}

bool lacks_definition(const char* name) {
  const KnownProtocol known = find_protocol(name);
  return !known.object || (known.object != known.definition && is_empty(known.definition));
}

Protocol* canonical(Protocol* protocol) {
  Protocol* known = find_protocol(protocol->name).definition;
  return known ? known : protocol;
}

bool inherits_from(Protocol* protocol, Protocol* ancestor) {
  return same_name(protocol, ancestor) ||
         any_inherits_from(canonical(protocol)->protocols, ancestor);
}

}  // namespace baton

using namespace baton;

Protocol* objc_getProtocol(const char* name) {
  if (!name) return nullptr;
  const LockGuard guard(locks.classes);
  return find_protocol(name).object;
}

Protocol** objc_copyProtocolList(unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  CallerList<Protocol*> all;
  for (const auto& [name, known] : *protocols) all.push_back(known.object);
  return all.hand_over(outCount);
}

const char* protocol_getName(Protocol* protocol) { return protocol ? protocol->name : nullptr; }

BOOL protocol_isEqual(Protocol* protocol, Protocol* other) {
  return protocol && other && same_name(protocol, other);
}

BOOL protocol_conformsToProtocol(Protocol* protocol, Protocol* other) {
  const LockGuard guard(locks.classes);
  return protocol && other && inherits_from(protocol, other);
}

Protocol** protocol_copyProtocolList(Protocol* protocol, unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  return copy_protocols(protocol ? canonical(protocol)->protocols : nullptr, outCount);
}

BOOL class_conformsToProtocol(Class cls, Protocol* protocol) {
  const LockGuard guard(locks.classes);
  return protocol && conforms(cls, protocol);
}

Protocol** class_copyProtocolList(Class cls, unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  return copy_protocols(cls ? cls->protocols : nullptr, outCount);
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
