#include "loader/linker.h"

#include <objc/developer.h>
#include <objc/hooks.h>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/ivars.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "support/report.h"

void (*_objc_load_callback)(Class cls, objc_category* category) = nullptr;

namespace baton {
namespace {

// Locks: classes.
constinit Lazy<Map<Class, const char*>> waiting_images;
constinit Lazy<Vector<Class>> waiting_classes;  // In the order of their arrival.
constinit Lazy<Vector<objc_category*>> waiting_categories;
constinit bool newer_class_wins = false;

void report_duplicate(const char* name, const char* first_image, const char* second_image) {
  warn("class %s is implemented in both %s and %s; the first keeps the name", name,
       first_image ? first_image : "code that made it at run time", second_image);
}

// Instances of the old class get the new methods too, if their ivars lie in the same places.
void replace_class(Class old, Class fresh) {
  const auto same_ivar = [](const objc_ivar& first, const objc_ivar& second) {
    return *first.offset == *second.offset && std::string_view(first.type) == second.type;
  };
  if (old->instance_size == fresh->instance_size &&
      std::ranges::equal(items(old->ivars), items(fresh->ivars), same_ivar)) {
    for (const auto& [to, from] : {std::pair(old, fresh), std::pair(old->isa, fresh->isa)}) {
      for (const objc_method& method : items(from->methods)) {
        replace_method(to, method.selector, method.imp, method.types);
      }
    }
  }
  publish_class(fresh->name, fresh);
}

void publish(Class cls) {
  Class known = find_class(cls->name);
  if (!known) return publish_class(cls->name, cls);
  if (newer_class_wins) return replace_class(known, cls);
  report_duplicate(cls->name, known->state->image, cls->state->image);
}

}  // namespace

void Linker::add_class(Class cls, const char* image) {
  // The dynamic linker gives two libraries that define one class the same structure. The first to
  // load brings it in, though it may lie in the other, whose selectors are not registered yet.
  const char* first_image = cls->state ? cls->state->image : find_or_zero(*waiting_images, cls);
  if (first_image) return report_duplicate(cls->name, first_image, image);
  install_empty_cache(cls);
  install_empty_cache(cls->isa);
  waiting_images->emplace(cls, image);
  waiting_classes->push_back(cls);
}

void Linker::add_category(objc_category* category) { waiting_categories->push_back(category); }

void Linker::link_class(Class cls) {
  add_pair_to_tree(cls, Origin::compiled);
  cls->state->image = waiting_images->at(cls);
  waiting_images->erase(cls);
  lay_out_ivars(cls);
  publish(cls);
  due_.push_back({cls, nullptr, find_in_list(cls->isa->methods, name_load)});
}

void Linker::link_category(Class cls, objc_category* category) {
  add_method_list(cls, category->instance_methods);
  add_method_list(cls->isa, category->class_methods);
  prepend(cls->protocols, category->protocols);
  prepend(cls->properties, category->instance_properties);
  prepend(cls->isa->properties, category->class_properties);
  due_.push_back({cls, category, find_in_list(category->class_methods, name_load)});
}

void Linker::link() {
  Vector<Class> lineage;
  std::erase_if(*waiting_classes, [&](Class cls) {
    lineage.clear();
    for (; cls && !cls->state; cls = cls->superclass) {
      if (!waiting_images->contains(cls)) return false;
      lineage.push_back(cls);
    }
    for (auto next = lineage.rbegin(); next != lineage.rend(); ++next) link_class(*next);
    return true;
  });
  std::erase_if(*waiting_categories, [&](objc_category* category) {
    Class cls = find_class(category->class_name);
    if (cls) link_category(cls, category);
    return cls != nullptr;
  });
}

void Linker::run_load_methods() const {
  for (const auto& [cls, category, method] : due_) {
    if (method && options.print_loads) {
      warn("LOAD: +[%s%s%s%s load]", cls->name, category ? "(" : "", category ? category->name : "",
           category ? ")" : "");
    }
    if (method) call_method(method, as_object(cls));
    if (_objc_load_callback) _objc_load_callback(cls, category);
  }
}

}  // namespace baton

void objc_setDeveloperMode_np(objc_developer_mode_np mode) {
  const baton::LockGuard guard(baton::locks.classes);
  baton::newer_class_wins = mode == objc_developer_mode_developer;
}
