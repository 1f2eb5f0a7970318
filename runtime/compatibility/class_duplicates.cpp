// objc_duplicateClass()
#include "classes/class_state.h"
#include "classes/methods.h"
#include "support/locks.h"

using namespace baton;

namespace {

void copy_members(Class from, Class to) {
  unsigned count = 0;
  Protocol** protocols = class_copyProtocolList(from, &count);
  for (Protocol* protocol : std::span(protocols, count)) class_addProtocol(to, protocol);
  std::free(protocols);

  objc_property_t* properties = class_copyPropertyList(from, &count);
  for (objc_property_t property : std::span(properties, count)) {
    unsigned length = 0;
    objc_property_attribute_t* attributes = property_copyAttributeList(property, &length);
    class_addProperty(to, property->name, attributes, length);
    std::free(attributes);
  }
  std::free(properties);

  const LockGuard guard(locks.classes);
  for (Method method : items_in_chain(from->methods)) {
    // It has run for the original, whose variables the copy shares.
    if (name_of(method->selector) != name_initialize)
      add_method(to, method->selector, method->imp, method_getTypeEncoding(method));
  }
}

// At the same offsets, since the methods' code has those built in.
void copy_ivars(Class from, Class to) {
  const LockGuard guard(locks.classes);
  to->ivars = own_list<IvarList>(to, items(from->ivars).size());
  for (std::size_t i = 0; const objc_ivar& ivar : items(from->ivars)) {
    auto* offset = new (own_memory(to, sizeof *ivar.offset)) std::int32_t{*ivar.offset};
    items(to->ivars)[static_cast<std::ptrdiff_t>(i++)] = {
        own_string(to, ivar.name ? ivar.name : ""), own_string(to, ivar.type ? ivar.type : ""),
        offset, ivar.size, ivar.flags};
  }
  to->instance_size = from->instance_size;
  to->state->data_end = from->state->data_end;
  to->state->alignment = from->state->alignment;
  to->state->aligned_at_isa = from->state->aligned_at_isa;
  if (from->has(class_flag::has_references)) to->set(class_flag::has_references);
  refresh_traits(to);
}

}  // namespace

Class objc_duplicateClass(Class original, const char* name, size_t extraBytes) {
  if (!original || !is_plain(original)) return nullptr;
  initialize_class(original);
  Class copy = objc_allocateClassPair(superclass_of(original), name, extraBytes);
  if (!copy) return nullptr;
  copy_ivars(original, copy);
  copy_members(original, copy);
  copy_members(original->isa, copy->isa);
  objc_registerClassPair(copy);
  return copy;
}
