#include "pools.h"

#include <llvm/IR/Module.h>

#include "calls.h"

using namespace llvm;

namespace baton::plugin {
namespace {

bool is_callee(const Use& use) {
  const auto* call = dyn_cast<CallBase>(use.getUser());
  return call && call->isCallee(&use);
}

}  // namespace

// The intrinsics stay, since they keep LLVM from moving an autorelease into another pool.
PreservedAnalyses HidePoolsPass::run(Module& module, ModuleAnalysisManager&) {
  Function* pop = module.getFunction("llvm.objc.autoreleasePoolPop");
  if (!pop) return PreservedAnalyses::all();
  for (User* user : pop->users()) {
    auto& call = *cast<CallBase>(user);
    call.setArgOperand(0, add_disguise(call.getArgOperand(0), call));
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses RevealPoolsPass::run(Module& module, ModuleAnalysisManager&) {
  bool has_changed = false;
  for (Function& function : module) {
    for (CallBase* call : calls_in(function)) {
      // Other disguises are there to stay, if the module has been through the plugin before.
      if (!is_disguise(*call) || any_of(call->uses(), is_callee)) continue;
      call->replaceAllUsesWith(call->getArgOperand(0));
      call->eraseFromParent();
      has_changed = true;
    }
  }
  return has_changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

}  // namespace baton::plugin
