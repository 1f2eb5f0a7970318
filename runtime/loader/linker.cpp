#include "loader/linker.h"

#include <objc/developer.h>
#include <objc/hooks.h>

#include <optional>

#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/ivars.h"
#include "classes/methods.h"
#include "classes/objects.h"
#include "loader/images.h"
#include "loader/static_strings.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/scope_exit.h"
#include "support/watch.h"

void (*_objc_load_callback)(Class cls, objc_category* category) = nullptr;

namespace baton {
namespace {

// Locks: classes.
constinit Lazy<Map<Class, ClassSource>> waiting_sources;
constinit Lazy<Vector<Class>> waiting_classes;  // In the order of their arrival.
constinit Lazy<Vector<objc_category*>> waiting_categories;
constinit Lazy<Map<Class, Method>> due_loads;  // Null for a class without +load.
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

// The dynamic linker gives all images that define one class the same structure. The first to load
// brings it in, though it may lie in another. Locks: none held.
void report_shared_structure(Class cls, const char* image) {
  BATON_ASSERT_NO_LOCK_HELD();
  const char* home = adopt_image(cls);
  const LockGuard guard(locks.classes);
  const char*& recorded = cls->state ? cls->state->image : waiting_sources->at(cls).image;
  report_duplicate(cls->name, home, home == image ? recorded : image);
  recorded = home;
}

// Locks: none held, here and in the two below.
void announce(Class cls, objc_category* category, Method load) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (load && options.print_loads) {
    warn("LOAD: +[%s%s%s%s load]", cls->name, category ? "(" : "", category ? category->name : "",
         category ? ")" : "");
  }
  if (load) {
    watch_setup_start();
    const ScopeExit watcher(watch_setup_end);
    call_method(load, as_object(cls));
  }
  if (_objc_load_callback) _objc_load_callback(cls, category);
}

struct DueLoad {
  Class cls;
  Method method;
};

// The topmost class, from `cls` upwards, that is still to be announced.
std::optional<DueLoad> take_due_load(Class cls) {
  const LockGuard guard(locks.classes);
  if (!due_loads->contains(cls)) return std::nullopt;
  while (due_loads->contains(cls->superclass)) cls = cls->superclass;
  const DueLoad due{cls, due_loads->at(cls)};
  due_loads->erase(cls);
  return due;
}

// A library that a +load opens may extend classes whose turn in the outer round is yet to come.
void announce_lineage(Class cls) {
  while (const auto due = take_due_load(cls)) announce(due->cls, nullptr, due->method);
}

}  // namespace

void Linker::add_class(Class cls, const ClassSource& source) {
  BATON_ASSERT_HELD(locks.classes);
  if (cls->state || waiting_sources->contains(cls)) return repeats_.push_back({cls, source.image});
  install_empty_cache(cls);
  install_empty_cache(cls->isa);
  waiting_sources->emplace(cls, source);
  waiting_classes->push_back(cls);
}

void Linker::add_category(objc_category* category) { waiting_categories->push_back(category); }

void Linker::link_class(Class cls) {
  const ClassSource source = waiting_sources->at(cls);
  waiting_sources->erase(cls);
  for (Class part : {cls, cls->isa}) part->methods = adopt_methods(part, emitted_methods(part));
  add_pair_to_tree(cls, Origin::compiled);
  cls->state->image = source.image;
  lay_out_ivars(cls);
  if (options.print_type_mismatches) {
    for (Class part : {cls, cls->isa}) watch_methods(part, part->methods);
  }
  if (std::int32_t** variable = source.offset_variables) {
    for (const objc_ivar& ivar : items(cls->ivars)) **variable++ = *ivar.offset;
  }
  publish(cls);
  due_loads->emplace(cls, find_in_list(cls->isa->methods, name_load));
  arrivals_.push_back({cls, nullptr, nullptr});
}

// Links the class and those above it that are waiting too, unless one is missing.
bool Linker::link_lineage(Class cls) {
  Vector<Class> lineage;
  for (; cls && !cls->state; cls = cls->superclass) {
    const auto source = waiting_sources->find(cls);
    if (source == waiting_sources->end()) return false;
    if (const char* name = source->second.superclass_name) {
      cls->superclass = find_class(name);
      if (!cls->superclass) return false;
    }
    lineage.push_back(cls);
  }
  for (Class next : lineage | std::views::reverse) link_class(next);
  return true;
}

void Linker::link_category(Class cls, objc_category* category) {
  MethodList* class_methods = adopt_methods(cls->isa, category->class_methods);
  add_method_list(cls, adopt_methods(cls, category->instance_methods));
  add_method_list(cls->isa, class_methods);
  prepend(cls->protocols, category->protocols);
  prepend(cls->properties, category->instance_properties);
  prepend(cls->isa->properties, category->class_properties);
  arrivals_.push_back({cls, category, find_in_list(class_methods, name_load)});
}

void Linker::link() {
  BATON_ASSERT_HELD(locks.classes);
  // A superclass that is given by name can be found only once it is linked.
  while (std::erase_if(*waiting_classes, [&](Class cls) { return link_lineage(cls); }) != 0) {
  }
  std::erase_if(*waiting_categories, [&](objc_category* category) {
    Class cls = find_class(category->class_name);
    if (cls) link_category(cls, category);
    return cls != nullptr;
  });
  link_static_strings();
}

void Linker::finish() const {
  BATON_ASSERT_NO_LOCK_HELD();
  for (const auto& [cls, image] : repeats_) report_shared_structure(cls, image);
  for (const auto& [cls, category, load] : arrivals_) {
    announce_lineage(cls);
    if (category) announce(cls, category, load);
  }
}

}  // namespace baton

void objc_setDeveloperMode_np(objc_developer_mode_np mode) {
  const baton::LockGuard guard(baton::locks.classes);
  baton::newer_class_wins = mode == objc_developer_mode_developer;
}
