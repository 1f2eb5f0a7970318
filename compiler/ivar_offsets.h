// The symbol of an ivar's offset holds the ivar's type. Clang spells a pointer to a structure in
// one way where that is complete and in another where it is not, and then a use does not link.
//
// This pass sends such a use to the module's own definition. If there is none, the use takes the
// symbol if some image has it in that spelling, and otherwise asks the runtime. So it does not
// matter how the class itself was compiled.
#pragma once

#include <llvm/IR/PassManager.h>

namespace baton::plugin {

struct IvarOffsetsPass : llvm::PassInfoMixin<IvarOffsetsPass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&);
  static bool isRequired() { return true; }
};

}  // namespace baton::plugin
