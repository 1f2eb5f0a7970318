// The entry point through which each module of the older ABIs announces itself.
#include <algorithm>
#include <cstring>

#include "abi/legacy.h"
#include "classes/class_state.h"
#include "classes/protocols.h"
#include "lifetime/worker_pools.h"
#include "loader/images.h"
#include "loader/legacy_members.h"
#include "loader/linker.h"
#include "loader/static_strings.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"
#include "types/selectors.h"

// What code of the older ABIs links against when it names one of those classes, or its isa.
#define BATON_OLD_CLASS(name) extern "C" OBJC_PUBLIC const long __objc_class_name_##name = 0
#define BATON_OLD_ROOT_CLASS(name)                                                            \
  BATON_OLD_CLASS(name);                                                                      \
  extern "C" OBJC_PUBLIC const int* const baton_isa_of_##name asm("__objc_ivar_offset_" #name \
                                                                  ".isa") = &isa_offset
constexpr int isa_offset = 0;
BATON_OLD_ROOT_CLASS(BatonObject);
BATON_OLD_ROOT_CLASS(Object);
BATON_OLD_CLASS(Protocol);

namespace baton {
namespace {

bool holds_protocols(const legacy::Category* category) {
  return std::strcmp(category->class_name, legacy::Category::protocol_holder) == 0;
}

// Hands one module's contents to the linker, in today's layout. Locks: classes.
class ModuleConverter {
 public:
  ModuleConverter(const legacy::Module& module, const char* path, Linker& linker)
      : symbols_(*module.symbols),
        path_(path),
        linker_(linker),
        uses_arc_(module.uses(legacy::Module::automatic)),
        from_clang_(std::ranges::any_of(symbols_.categories(), holds_protocols)) {}

  void convert() {
    for (legacy::Class* cls : symbols_.classes()) add_class(cls);
    for (legacy::Category* category : symbols_.categories()) add_category(*category);
    for (auto** list = symbols_.static_instances(); list && *list; ++list) add_instances(**list);
  }

 private:
  // Code refers to clang's structure by its symbol, so that one becomes the class. GCC's is too
  // short, and only super sends read it.
  Class rewrite(legacy::Class* old, IvarList* ivars) const {
    legacy::Class source{};
    const bool in_place = old->is_extended();
    std::memcpy(&source, old, in_place ? sizeof source : offsetof(legacy::Class, abi_version));
    auto* cls = new (in_place ? old : allocate_converted(sizeof(objc_class))) objc_class{};
    cls->name = source.name;
    cls->version = source.version;
    cls->instance_size = source.instance_size;
    cls->ivars = ivars;
    cls->methods = reinterpret_cast<MethodList*>(convert_methods(source.methods));
    cls->properties = convert_properties(source.properties);
    if (!in_place) cls->superclass_mirror = &old->superclass;
    return cls;
  }

  void add_class(legacy::Class* old) {
    // The dynamic linker gave this module the structure that another module has brought in.
    if (!(old->info & legacy::Class::class_bit)) {
      return linker_.add_class(reinterpret_cast<Class>(old), {.image = path_});
    }
    if (old->is_extended() && old->abi_version != legacy::Class::emitted_version) {
      fatal("class %s in %s has the unknown ABI version %ld", old->name, path_, old->abi_version);
    }
    const ClassSource source{path_, old->superclass_name,
                             old->is_extended() ? old->offset_variables : nullptr};
    ProtocolList* protocols = add_protocols(old->protocols);
    Class meta = rewrite(old->isa, nullptr);
    meta->info = objc_class::meta_bit;
    Class cls = rewrite(old, convert_ivars(*old, uses_arc_));
    cls->isa = meta;
    cls->protocols = protocols;
    linker_.add_class(cls, source);
  }

  void add_category(const legacy::Category& old) {
    ProtocolList* protocols = add_protocols(old.protocols);
    if (holds_protocols(&old)) return;
    linker_.add_category(new (allocate_converted(sizeof(objc_category))) objc_category{
        old.name, old.class_name, convert_methods(old.instance_methods),
        convert_methods(old.class_methods), protocols, nullptr, nullptr});
  }

  void add_instances(legacy::StaticInstances& list) {
    if (std::strcmp(list.class_name, "Protocol") != 0) {
      return add_static_strings(list.class_name, list.objects());
    }
    for (id* object = list.objects(); *object; ++object) {
      add_protocol(reinterpret_cast<Protocol*>(*object));
    }
  }

  // The list itself has today's layout.
  ProtocolList* add_protocols(ProtocolList* list) {
    for (Protocol* protocol : items(list)) add_protocol(protocol);
    return items(list).empty() ? nullptr : list;
  }

  // @protocol() yields the old structure, so that stays the object.
  void add_protocol(Protocol* object) {
    if (object->isa == protocol_class()) return;
    const auto* old = reinterpret_cast<legacy::Protocol*>(object);
    if (old->version != legacy::Protocol::gcc_version &&
        old->version != legacy::Protocol::gnustep_version) {
      fatal("protocol %s in %s has the unknown ABI version %zu", old->name, path_,
            std::size_t{old->version});
    }
    expect_older_protocols();
    object->isa = protocol_class();
    ProtocolList* inherited = add_protocols(old->protocols);
    if (!lacks_definition(old->name)) return;

    auto* definition = static_cast<Protocol*>(allocate_converted(sizeof(objc_protocol)));
    definition->name = old->name;
    definition->protocols = inherited;
    for (const int i : {0, 1}) {
      definition->methods[0][i] = convert_descriptions(old->required_methods[i]);
      if (!from_clang_) continue;
      definition->methods[1][i] = convert_descriptions(old->optional_methods[i]);
      definition->properties[0][i] = convert_properties(old->properties[i]);
    }
    register_protocol(object, definition);
  }

  legacy::Symbols& symbols_;
  const char* path_;
  Linker& linker_;
  bool uses_arc_;
  bool from_clang_;
};

void check_version(const legacy::Module& module, const char* path) {
  using legacy::Module;
  if (module.version < Module::oldest_version ||
      module.version > Module::version_with_memory_model) {
    fatal("%s has an Objective-C module of the unknown ABI version %lu", path, module.version);
  }
  if (module.uses(Module::collected)) {
    fatal("%s in %s needs a garbage collector, which this runtime lacks", module.source_file, path);
  }
}

Section<objc_selector> selectors_of(const legacy::Symbols& symbols) {
  objc_selector* last = symbols.selectors;
  while (last && last->key) ++last;
  return {symbols.selectors, last};
}

}  // namespace
}  // namespace baton

extern "C" OBJC_PUBLIC void __objc_exec_class(baton::legacy::Module* module) {
  using namespace baton;
  if (!module) return;
  start_runtime();
  load_own_image();
  const char* path = adopt_image(module);
  offer_worker_pools(module);
  check_version(*module, path);
  if (!module->symbols) return;
  register_selectors(selectors_of(*module->symbols));
  Linker linker;
  {
    const LockGuard guard(locks.classes);
    ModuleConverter(*module, path, linker).convert();
    linker.link();
  }
  linker.finish();
}
