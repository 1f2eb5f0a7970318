// +resolveInstanceMethod: and +resolveClassMethod:, which may add a method when it is first missed.
// Locks: none held, for all of these.
#pragma once

#include "classes/class_state.h"
#include "types/selectors.h"

namespace baton {

// Whether a method that instances of `cls` lack might be added by asking.
inline bool has_resolver(Class cls) {
  return cls->is_meta() ? cls->has(class_flag::resolves_class_methods)
                        : cls->isa->has(class_flag::resolves_instance_methods);
}

// Each is for such a class, and gives whether the resolver was asked. A send always asks; a
// question does not if the resolver has refused since any class's methods last changed.
bool resolve_for_send(Class cls, SEL registered_selector);
bool resolve_for_question(Class cls, SEL registered_selector);

// While one exists, this thread does not ask that class about that name again.
class [[nodiscard]] Resolving {
 public:
  Resolving(Class cls, SEL registered_selector);
  Resolving(const Resolving&) = delete;
  Resolving& operator=(const Resolving&) = delete;
  ~Resolving();

  bool is_outermost() const { return !outer_; }
  bool is_repeated() const;
  bool seems_endless() const;

 private:
  Class cls_;
  NameId name_;
  std::size_t length_;
  const Resolving* outer_;
};

}  // namespace baton
