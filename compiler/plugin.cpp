// The pass, which runs after LLVM's own optimisations. docs/plugin.md says what it does.
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/ObjCARC.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/JumpThreading.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include <cmath>

#include "borrowing.h"
#include "branch_protection.h"
#include "calls.h"
#include "inliner.h"
#include "lowering.h"
#include "plugin_info.h"
#include "pools.h"
#include "promises.h"
#include "sizes.h"
#include "stubs.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// By estimate, and so a little under what docs/plugin.md promises.
constexpr double growth_with_arc = 0.47;
constexpr double growth_without_arc = 0.07;
// In bytes, so that the smallest programs can have routines too.
constexpr double least_growth_of_program = 2000;
// How much of the growth may have been spent once methods are inlined, and once there are stubs.
constexpr double share_of_methods = 0.65;
constexpr double share_with_stubs = 0.8;

bool is_sanitized(const Function& function) {
  return function.hasFnAttribute(Attribute::SanitizeAddress) ||
         function.hasFnAttribute(Attribute::SanitizeThread) ||
         function.hasFnAttribute(Attribute::SanitizeMemory) ||
         function.hasFnAttribute(Attribute::SanitizeHWAddress);
}

bool is_for_speed(const Function& function) {
  return !function.isDeclarationForLinker() && !function.hasOptNone() && !function.hasOptSize() &&
         !function.hasFnAttribute(Attribute::Naked);
}

bool uses(const Module& module, StringRef prefix) {
  return any_of(module, [&](const Function& any) {
    return any.getName().starts_with(prefix) && !any.use_empty();
  });
}

class Rewrite {
 public:
  Rewrite(Module& module, std::vector<Function*> functions, Library& library,
          FunctionAnalysisManager& analyses)
      : module_(module),
        functions_(std::move(functions)),
        library_(library),
        analyses_(analyses),
        methods_(read_methods(module)),
        guards_(module),
        heat_(functions_, methods_, analyses) {
    const bool has_arc = uses(module, "llvm.objc.retain") || uses(module, "llvm.objc.release") ||
                         uses(module, "llvm.objc.storeStrong");
    start_ = size();
    // Data counts only so far, because a linker may pack its relocations.
    growth_ = (start_ + std::min(size_of_data(module), 2 * start_)) *
              (has_arc ? growth_with_arc : growth_without_arc);
    if (holds_main(module)) growth_ = std::max(growth_, least_growth_of_program);
  }

  void run() {
    for (Function* function : functions_) remove_idle_uses(*function);
    Inliner inliner(functions_, methods_, guards_, library_);
    inline_methods(inliner);
    for (Function* function : functions_) cancel_counts(*function);
    for (Function* stub : StubMaker{methods_, guards_, inliner, heat_, library_}.make(
             functions_, bytes_left(share_with_stubs))) {
      inline_the_rest(*stub, library_);
      cancel_counts(*stub);
      apply(*stub, JumpThreadingPass());
      functions_.push_back(stub);
    }
    // They are not paid for here, because the linker keeps only what their callers have paid for.
    for (Function* trial : inliner.export_trials()) {
      cancel_counts(*trial);
      functions_.push_back(trial);
      start_ += size_of(*trial);
    }
    inliner.finish();
    lower();
    const Value* promise = promise_assembly(library_);
    library_.finish(guards_.finish());
    seal_promised_calls(module_, promise);
  }

 private:
  template <typename... Passes>
  void apply(Function& function, Passes... passes) {
    analyses_.invalidate(function, PreservedAnalyses::none());
    FunctionPassManager manager;
    (manager.addPass(std::move(passes)), ...);
    manager.run(function, analyses_);
  }

  // They keep a claimed result alive through the optimisations that are now over.
  static void remove_idle_uses(Function& function) {
    for (CallBase* call : calls_in(function)) {
      if (call->getIntrinsicID() != Intrinsic::objc_clang_arc_noop_use) continue;
      const auto* source = dyn_cast<CallBase>(call->getArgOperand(0));
      if (!source || is_claimed(*source)) call->eraseFromParent();
    }
  }

  double size() const {
    double size = 0;
    for (const Function* function : functions_) size += size_of(*function);
    return size;
  }

  double bytes_left(double share = 1) const { return start_ + growth_ * share - size(); }

  void inline_methods(Inliner& inliner) {
    Auction auction(bytes_left(share_of_methods));
    for (Function* function : functions_) {
      for (CallBase* call : calls_in(*function)) inliner.offer(*call, heat_.of(*call), auction);
    }
    while (const auto offer = auction.next()) inliner.accept(*offer, auction);
    start_ += auction.bytes_granted();
  }

  void cancel_counts(Function& function) {
    apply(function, SimplifyCFGPass(), SROAPass(SROAOptions::ModifyCFG), InstSimplifyPass(),
          EarlyCSEPass());
    borrow(function, library_);
    expand_settlements(function);
    apply(function, InstSimplifyPass(), SimplifyCFGPass());
  }

  void lower() {
    for (Function* function : functions_) {
      // The back end would run this, which fuses calls and goes on with their results.
      apply(*function, ObjCARCContractPass());
      promise_claims(*function, library_);
      analyses_.invalidate(*function, PreservedAnalyses::none());
    }
    // An image has one copy of the routines, for which the module with main() pays.
    const bool pays = holds_main(module_);
    call_routines(functions_, heat_, pays ? bytes_left() : HUGE_VAL, library_);
    Auction auction(bytes_left() - (pays ? library_.used_size() : 0));
    for (Function* function : functions_) {
      for (CallBase* call : calls_in(*function))
        offer_inlining(*call, heat_.of(*call), library_, auction);
    }
    while (const auto offer = auction.next()) accept_inlining(*offer, library_);
    for (Function* function : functions_) {
      inline_the_rest(*function, library_);
      apply(*function, InstSimplifyPass(), SimplifyCFGPass());
    }
  }

  Module& module_;
  std::vector<Function*> functions_;
  Library& library_;
  FunctionAnalysisManager& analyses_;
  Methods methods_;
  Guards guards_;
  HeatMap heat_;
  double start_ = 0;  // The module's size, with what need not be paid for.
  double growth_ = 0;
};

struct InlinePass : PassInfoMixin<InlinePass> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    std::vector<Function*> functions;
    for (Function& function : module) {
      if (is_for_speed(function)) functions.push_back(&function);
    }
    const bool has_work =
        !functions.empty() &&
        (uses(module, "llvm.objc.") || uses(module, "objc_") || !read_methods(module).empty());
    auto library =
        has_work && none_of(module, is_sanitized) ? Library::add_to(module) : std::nullopt;
    if (!library) return PreservedAnalyses::all();
    auto& function_analyses =
        analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    Rewrite(module, std::move(functions), *library, function_analyses).run();
    // Some of the functions that it knows have gone.
    function_analyses.clear();
    return PreservedAnalyses::none();
  }
};

void add_pass(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback([](ModulePassManager& passes, OptimizationLevel level) {
    passes.addPass(ProtectLoadingPass());
    if (level != OptimizationLevel::O0) passes.addPass(HidePoolsPass());
  });
  builder.registerOptimizerLastEPCallback(
      [](ModulePassManager& passes, OptimizationLevel level, auto...) {
        if (level == OptimizationLevel::O0) return;
        passes.addPass(RevealPoolsPass());
        passes.addPass(InlinePass());
      });
}

}  // namespace
}  // namespace baton::plugin

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return baton::plugin::plugin_info("Baton", baton::plugin::add_pass);
}
