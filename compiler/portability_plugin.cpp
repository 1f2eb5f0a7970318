// The pass of check-N.so, which mends code that was written for Apple's ABI. It runs at every
// level. The same library holds selector_equality.cpp, for the front end.
#include "ivar_offsets.h"
#include "plugin_info.h"

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return baton::plugin::plugin_info("Baton's portability", [](llvm::PassBuilder& builder) {
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
          passes.addPass(baton::plugin::IvarOffsetsPass());
        });
  });
}
