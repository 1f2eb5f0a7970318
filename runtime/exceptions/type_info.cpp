// The std::type_info objects through which C++ handlers catch Objective-C objects.
#include "exceptions/type_info.h"

#include <cstring>
#include <typeinfo>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "exceptions/handlers.h"

namespace gnustep::libobjc {

// Clang emits instances of this class, by name. It does not derive from std::type_info, because
// that would tie it to one library: its slots stand where both libstdc++ and libc++abi expect them.
class OBJC_PUBLIC __objc_class_type_info {
 public:
  explicit constexpr __objc_class_type_info(const char* name) : name_(name) {}

  virtual void destroy();
  virtual void destroy_and_free() {}
  // Not a pointer, or else libstdc++ alone would load the object before calling can_catch().
  virtual bool is_pointer() const { return false; }
  virtual bool is_function() const { return false; }
  // `value` points at the thrown value, and on success becomes what the handler receives.
  virtual bool can_catch(const void* thrown_type, void** value) const;
  virtual bool can_upcast() const { return false; }

  // Null if `type` describes a C++ type.
  static const __objc_class_type_info* from(const void* type) {
    // The word before the first slot identifies the class, even if the linker copied the table.
    const std::type_info* dynamic_type =
        (*static_cast<const std::type_info* const* const*>(type))[-1];
    if (dynamic_type != &typeid(__objc_class_type_info)) return nullptr;
    return static_cast<const __objc_class_type_info*>(type);
  }

 private:
  bool is_any_object() const { return std::strcmp(name_, baton::any_object_name) == 0; }

  const char* name_;
};

void __objc_class_type_info::destroy() {}

bool __objc_class_type_info::can_catch(const void* thrown_type, void** value) const {
  const __objc_class_type_info* thrown = from(thrown_type);
  if (!thrown) return false;
  id object = *static_cast<id*>(*value);
  const bool by_object =
      is_any_object() || thrown->is_any_object() || baton::cxx_throws_match_dynamically();
  const bool accepted = by_object ? baton::clause_accepts(name_, object)
                                  : baton::inherits_from(objc_lookUpClass(thrown->name_), name_);
  if (accepted) *value = object;
  return accepted;
}

}  // namespace gnustep::libobjc

using ObjectTypeInfo = gnustep::libobjc::__objc_class_type_info;

extern "C" {
OBJC_PUBLIC constinit ObjectTypeInfo __objc_id_type_info(baton::any_object_name);
}

namespace baton {

bool inherits_from(Class cls, const char* name) {
  constexpr int depth_worth_a_lookup = 6;
  for (int depth = 0; cls; cls = cls->state ? superclass_of(cls) : nullptr) {
    // A metaclass has the name of its class, but a class is no instance of itself.
    if (!cls->is_meta() && is_same_text(cls->name, name)) return true;
    // Two images may each have a class of one name, so a lookup can only say yes.
    if (++depth == depth_worth_a_lookup && cls->state && descends_from(cls, find_class(name)))
      return true;
  }
  return false;
}

bool clause_accepts(const char* name, id object) {
  if (is_same_text(name, any_object_name)) return true;
  const objc_exception_matcher matcher = users_matcher();
  if (!matcher) return inherits_from(object_getClass(object), name);
  Class cls = find_class(name);
  return cls && matcher(cls, object);
}

const void* any_object_type() { return &__objc_id_type_info; }

id* thrown_object(CxxException& exception) {
  if (!exception.is_native() || !ObjectTypeInfo::from(exception.type())) return nullptr;
  return static_cast<id*>(exception.value());
}

}  // namespace baton
