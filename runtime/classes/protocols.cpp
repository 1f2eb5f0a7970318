// Finding protocols, and what conforms to them.
#include "classes/protocols.h"

#include <cstring>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

constinit Lazy<NameMap<Protocol*>> protocols;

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
  Vector<Protocol*> all;
  for (Protocol** listed : items_in_chain(head)) {
    Protocol* protocol = canonical(*listed);
    if (std::ranges::find(all, protocol) == all.end()) all.push_back(protocol);
  }
  return copy_for_caller(all, out_count);
}

}  // namespace

Class protocol_class() {
  static constinit Class cls = nullptr;
  if (!cls) cls = find_class("Protocol");
  if (!cls) fatal("a protocol is used before the runtime's own classes are loaded");
  return cls;
}

Protocol* register_protocol(Protocol* protocol) {
  protocol->isa = protocol_class();
  return protocols->emplace(protocol->name, protocol).first->second;
}

Protocol* canonical(Protocol* protocol) {
  Protocol* known = find_or_zero(*protocols, std::string_view(protocol->name));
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
  return find_or_zero(*protocols, std::string_view(name));
}

Protocol** objc_copyProtocolList(unsigned int* outCount) {
  const LockGuard guard(locks.classes);
  Vector<Protocol*> all;
  for (const auto& [name, protocol] : *protocols) all.push_back(protocol);
  return copy_for_caller(all, outCount);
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
