// What each of the pass plugins tells LLVM.
#pragma once

#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace baton::plugin {

inline llvm::PassPluginLibraryInfo plugin_info(const char* name,
                                               void (*add_passes)(llvm::PassBuilder&)) {
  llvm::PassPluginLibraryInfo info{};
  info.APIVersion = LLVM_PLUGIN_API_VERSION;
  info.PluginName = name;
  info.PluginVersion = LLVM_VERSION_STRING;
  info.RegisterPassBuilderCallbacks = add_passes;
  return info;
}

}  // namespace baton::plugin
