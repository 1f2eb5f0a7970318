// On AArch64 each function says which protection it has, while the object is marked as a whole. On
// x86-64 the module's flags serve for both.
#pragma once

#include <llvm/IR/Attributes.h>
#include <llvm/IR/PassManager.h>

namespace baton::plugin {

// The attributes that -mbranch-protection asks for.
llvm::AttrBuilder branch_protection_of(llvm::Module& module);

// Clang leaves them off the function that loads an image's Objective-C. Where landing pads are
// enforced, the image would die as it loads.
struct ProtectLoadingPass : llvm::PassInfoMixin<ProtectLoadingPass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&);
  static bool isRequired() { return true; }
};

}  // namespace baton::plugin
