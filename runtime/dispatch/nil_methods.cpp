#include "dispatch/nil_methods.h"

#include "abi/members.h"
#include "abi/messengers.h"
#include "support/atomic_word.h"
#include "types/encoding.h"

namespace baton {

IMP nil_method_for(SEL selector) {
  const char* types = selector ? selector->types : nullptr;
  const ReturnKind kind = types ? return_kind(types) : ReturnKind::other;
  if ((kind == ReturnKind::floating && cpu::x87_returns_floating) ||
      (kind == ReturnKind::long_double && cpu::x87_returns_long_double)) {
    return reinterpret_cast<IMP>(baton_nil_method_fpret);
  }
  if (kind == ReturnKind::aggregate && cpu::returns_through_pointer(return_size(types))) {
    return reinterpret_cast<IMP>(baton_nil_method_stret);
  }
  return reinterpret_cast<IMP>(baton_nil_method);
}

objc_slot* nil_slot_for(SEL selector) {
  static constinit objc_slot slots[3]{};
  const IMP imp = nil_method_for(selector);
  const auto code = reinterpret_cast<void (*)()>(imp);
  objc_slot& slot = slots[code == baton_nil_method ? 0 : code == baton_nil_method_fpret ? 1 : 2];
  // Every thread stores the same.
  if (!atomic_word::load_relaxed(slot.method)) atomic_word::store_relaxed(slot.method, imp);
  return &slot;
}

bool has_hidden_pointer(SEL selector) {
  return nil_method_for(selector) == reinterpret_cast<IMP>(baton_nil_method_stret);
}

}  // namespace baton
