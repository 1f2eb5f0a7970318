// LLVM deletes a pool in which it sees nothing autoreleased: clang 22 anywhere, and clang 19 in
// constructors. It overlooks that a release may run -dealloc, and a retain an override. So while it
// optimises, it is kept from seeing which push a pop belongs to.
#pragma once

#include <llvm/IR/PassManager.h>

namespace baton::plugin {

struct HidePoolsPass : llvm::PassInfoMixin<HidePoolsPass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&);
};

struct RevealPoolsPass : llvm::PassInfoMixin<RevealPoolsPass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&);
};

}  // namespace baton::plugin
