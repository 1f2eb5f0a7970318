#include "branch_protection.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace baton::plugin {

AttrBuilder branch_protection_of(Module& module) {
  Function* usual = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(module.getContext()), false), GlobalValue::InternalLinkage,
      0, "", &module);
  AttrBuilder protection(module.getContext());
  for (const char* name :
       {"branch-target-enforcement", "sign-return-address", "sign-return-address-key",
        "branch-protection-pauth-lr", "guarded-control-stack"}) {
    if (usual->hasFnAttribute(name)) protection.addAttribute(usual->getFnAttribute(name));
  }
  usual->eraseFromParent();
  return protection;
}

PreservedAnalyses ProtectLoadingPass::run(Module& module, ModuleAnalysisManager&) {
  for (const char* name : {".objcv2_load_function", ".objc_load_function"}) {
    if (Function* loader = module.getFunction(name))
      loader->addFnAttrs(branch_protection_of(module));
  }
  // No analysis reads those attributes.
  return PreservedAnalyses::all();
}

}  // namespace baton::plugin
