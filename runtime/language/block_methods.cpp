// Blocks as methods.
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>

#include "classes/objects.h"
#include "dispatch/trampolines.h"
#include "lifetime/blocks.h"

using namespace baton;

namespace {

bool is_block(id object) {
  Class cls = visible_class(dispatch_class(object));
  return cls == &_NSConcreteStackBlock || cls == &_NSConcreteGlobalBlock ||
         cls == &_NSConcreteMallocBlock;
}

// The runtime's own trampolines hold no real block.
const Block* block_of(IMP imp) {
  const Block* block = block_of_trampoline(reinterpret_cast<void*>(imp));
  return block && block->isa ? block : nullptr;
}

}  // namespace

IMP imp_implementationWithBlock(id block) {
  if (!block) return nullptr;
  if (!is_block(block)) {
    fatal("imp_implementationWithBlock: %p, of class %s, is not a block", static_cast<void*>(block),
          object_getClassName(block));
  }
  const auto* copy = static_cast<const Block*>(_Block_copy(block));
  if (!copy) return nullptr;
  const char* types = copy->signature();
  if (!trampoline_suits(types)) {
    fatal(
        "imp_implementationWithBlock: on this CPU a block can take at most 6 arguments after the "
        "receiver, and pass only pointers and integers, but this one has the types %s",
        types ? types : "(unknown)");
  }
  const void* code = take_trampoline(*copy);
  if (!code) {
    warn("imp_implementationWithBlock: %s", why_no_trampoline);
    _Block_release(copy);
  }
  return reinterpret_cast<IMP>(const_cast<void*>(code));
}

id imp_getBlock(IMP imp) { return reinterpret_cast<id>(const_cast<Block*>(block_of(imp))); }

BOOL imp_removeBlock(IMP imp) {
  const Block* block = block_of(imp) ? free_trampoline(reinterpret_cast<void*>(imp)) : nullptr;
  if (!block) return NO;
  _Block_release(block);
  return YES;
}
