// The entry point through which each image of the gnustep-2 ABIs announces itself.
#include <utility>

#include "abi/image.h"
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/literals.h"
#include "classes/protocols.h"
#include "lifetime/worker_pools.h"
#include "loader/images.h"
#include "loader/linker.h"
#include "support/locks.h"
#include "support/report.h"
#include "support/seams.h"
#include "types/selectors.h"

namespace baton {
namespace {

// A class that the dynamic linker took from an image yet to load refers to that image's selectors.
void register_foreign_selectors(Class cls, Section<objc_selector> own) {
  for (Class part : {cls, cls->isa}) {
    for (objc_method& method : items(emitted_methods(part))) {
      if (method.selector >= own.first && method.selector < own.last) return;
      method.selector = registered(method.selector);
    }
  }
}

// `adopted` are the lists of the image's classes and categories.
void load_protocols(const ImageSections& image, const Vector<ProtocolList*>& adopted) {
  make_immortal(protocol_class());
  for (objc_protocol& protocol : image.protocols) {
    if (!protocol.name) continue;
    const auto version = reinterpret_cast<std::uintptr_t>(protocol.isa);
    if (version != objc_protocol::emitted_version && protocol.isa != protocol_class()) {
      fatal("protocol %s has the unknown ABI version %zu", protocol.name, std::size_t{version});
    }
    register_protocol(&protocol);
  }
  for (Protocol*& reference : image.protocol_references) {
    if (reference) reference = register_protocol(reference);
  }
  for (objc_protocol& protocol : image.protocols) register_protocols(protocol.protocols);
  for (ProtocolList* list : adopted) register_protocols(list);
}

void link_image(const ImageSections& image, const char* path, Linker& linker) {
  const LockGuard guard(locks.classes);
  add_literal_range(image.strings.first, image.strings.last);
  for (const ConstantString& string : image.strings) {
    if (string.isa) note_literals_of(string.isa);
  }
  Vector<ProtocolList*> adopted;
  for (Class cls : image.classes) {
    if (!cls) continue;
    if (cls->abi_version != 0) {
      fatal("class %s in %s has the unknown ABI version %ld", cls->name, path, cls->abi_version);
    }
    if (!cls->state) {
      register_foreign_selectors(cls, image.selectors);
      if (cls->protocols) adopted.push_back(cls->protocols);
    }
    linker.add_class(cls, {.image = path});
  }
  for (objc_category& category : image.categories) {
    if (category.class_name) linker.add_category(&category);
    if (category.protocols) adopted.push_back(category.protocols);
  }
  linker.link();
  load_protocols(image, adopted);
  for (const ClassAlias& alias : image.aliases) {
    if (alias.name && *alias.reference) add_alias(alias.name, *alias.reference);
  }
}

}  // namespace
}  // namespace baton

extern "C" OBJC_PUBLIC void __objc_load(baton::ImageSections* image) {
  using namespace baton;
  if (!image || image->version == ImageSections::already_loaded) return;
  start_runtime();
  const std::uint64_t version = std::exchange(image->version, ImageSections::already_loaded);
  const char* path = adopt_image(image);
  if (version != ImageSections::emitted_version) {
    fatal("%s has Objective-C metadata of the unknown ABI version %llu", path,
          static_cast<unsigned long long>(version));
  }
  load_own_image();
  offer_worker_pools(image);
  register_selectors(image->selectors);
  Linker linker;
  link_image(*image, path, linker);
  linker.finish();
}
