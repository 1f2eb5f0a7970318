// The passes of check-N.so, which mend what would work with Apple's ABI. They run at every level.
// The same library holds selector_equality.cpp, for the front end.
#include "branch_protection.h"
#include "ivar_offsets.h"
#include "plugin_info.h"

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return baton::plugin::plugin_info("Baton's portability", [](llvm::PassBuilder& builder) {
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
          passes.addPass(baton::plugin::IvarOffsetsPass());
          passes.addPass(baton::plugin::ProtectLoadingPass());
        });
  });
}
