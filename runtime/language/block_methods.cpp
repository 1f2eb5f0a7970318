// Blocks as methods.
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>

#include "classes/objects.h"
#include "language/trampolines.h"
#include "lifetime/blocks.h"

using namespace baton;

namespace {

bool is_block(id object) {
  Class cls = visible_class(dispatch_class(object));
  return cls == &_NSConcreteStackBlock || cls == &_NSConcreteGlobalBlock ||
         cls == &_NSConcreteMallocBlock;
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
  const void* code = take_trampoline(*copy);
  if (!code) _Block_release(copy);
  return reinterpret_cast<IMP>(const_cast<void*>(code));
}

id imp_getBlock(IMP imp) {
  return reinterpret_cast<id>(
      const_cast<Block*>(block_of_trampoline(reinterpret_cast<void*>(imp))));
}

BOOL imp_removeBlock(IMP imp) {
  const Block* block = free_trampoline(reinterpret_cast<void*>(imp));
  if (!block) return NO;
  _Block_release(block);
  return YES;
}
