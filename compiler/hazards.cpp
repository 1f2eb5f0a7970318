#include "hazards.h"

#include <llvm/IR/IntrinsicInst.h>

#include "calls.h"

using namespace llvm;

namespace baton::plugin {
namespace {

constexpr char harmless_mark[] = "baton.harmless";

}  // namespace

bool is_hazard(const Instruction& instruction) {
  if (instruction.hasMetadata(harmless_mark)) return false;
  // Every fence counts, since even the weakest is a barrier to the compiler.
  if (instruction.isAtomic() || instruction.isVolatile()) return true;
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call || call->hasFnAttr(harmless_mark)) return false;
  // Even a retain may run an override. Assembly that is empty is still a barrier.
  if (!runtime_name(*call).empty() || call->hasOperandBundlesOtherThan({}) || call->isInlineAsm())
    return call->getIntrinsicID() != Intrinsic::assume;
  if (isa<MemIntrinsic>(call) || (call->onlyReadsMemory() && call->doesNotThrow())) return false;
  // A processor's own intrinsics are not all described well enough.
  return !isa<IntrinsicInst>(call) || call->getCalledFunction()->isTargetIntrinsic() ||
         !call->hasFnAttr(Attribute::NoCallback) || !call->hasFnAttr(Attribute::NoSync);
}

void mark_as_harmless(Instruction& instruction) {
  instruction.setMetadata(harmless_mark, MDNode::get(instruction.getContext(), {}));
}

void mark_as_harmless(Function& function) { function.addFnAttr(harmless_mark); }

}  // namespace baton::plugin
