#include "inliner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "borrowing.h"
#include "calls.h"
#include "hazards.h"
#include "sizes.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// Beyond this many methods for a selector, failed guards cost more than a send.
constexpr std::size_t most_trials = 3;
constexpr unsigned deepest = 2;
constexpr double bytes_of_imported_trial = 75;

// A method that takes nothing and gives something. Its trial is exported only if it can release
// nothing, so that callers may rely on that.
bool is_getter(const FunctionType& type) {
  return type.getNumParams() == 2 && !type.getReturnType()->isVoidTy();
}

bool only_fetches(const Function& trial) {
  return all_of(instructions(trial), [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    const StringRef name = call ? runtime_name(*call) : "";
    return !is_hazard(instruction) || name == "objc_retain" || name == "objc_loadWeakRetained" ||
           name == "objc_getProperty";
  });
}

// Trials of one name can stand in for each other.
std::string exported_name(const Value& selector, const FunctionType& type,
                          AttributeList attributes) {
  std::string text = selector.getName().str();
  raw_string_ostream stream(text);
  stream << type;
  with_passing_attributes({}, attributes, type).print(stream);
  return shared_name("trial_" + utohexstr(xxh3_64bits(text)));
}

Function* import_trial(CallBase& call, const Value& selector) {
  const FunctionType& type = *call.getFunctionType();
  const std::string name = exported_name(selector, type, call.getAttributes());
  if (Function* known = call.getModule()->getFunction(name)) return known;
  Function* trial =
      Function::Create(trial_type(type), GlobalValue::ExternalWeakLinkage, name, call.getModule());
  trial->setVisibility(GlobalValue::HiddenVisibility);
  trial->setAttributes(trial_attributes(call.getAttributes(), type));
  if (is_getter(type)) mark_as_harmless(*trial);
  return trial;
}

// The code around one send: trials first, the send itself as the last resort, and where they meet.
class Site {
 public:
  explicit Site(CallBase& send) : send_(send), builder_(send.getContext()) {
    Instruction* after = place_after(send);
    meeting_ = SplitBlock(after->getParent(), after->getIterator());
    if (!send.getType()->isVoidTy()) {
      builder_.SetInsertPoint(meeting_, meeting_->begin());
      result_ = builder_.CreatePHI(send.getType(), 2);
      send.replaceAllUsesWith(result_);
      result_->addIncoming(&send, meeting_->getSinglePredecessor());
    }
    if (is_claimed(send)) {
      owned_ = builder_.CreatePHI(builder_.getInt1Ty(), 2);
      owned_->addIncoming(builder_.getTrue(), meeting_->getSinglePredecessor());
      builder_.SetCurrentDebugLocation(send.getDebugLoc());
      add_settlement(builder_, result_, owned_);
    }
  }

  CallBase& add(Value& selector, Function& trial) {
    BasicBlock* start = send_.getParent();
    BasicBlock* rest = SplitBlock(start, send_.getIterator());
    start->getTerminator()->eraseFromParent();
    AllocaInst* result = add_variable(result_ ? result_->getType() : builder_.getInt1Ty());
    AllocaInst* owned = add_variable(builder_.getInt1Ty());
    builder_.SetInsertPoint(start);
    builder_.SetCurrentDebugLocation(send_.getDebugLoc());
    if (trial.isDeclaration()) continue_if(builder_.CreateIsNotNull(&trial), rest);
    SmallVector<Value*> arguments(send_.args());
    Value*& sent = arguments[send_.hasStructRetAttr() ? 2 : 1];
    if (sent != &selector) continue_if(builder_.CreateICmpEQ(sent, &selector), rest);
    sent = &selector;
    arguments.append({result, owned});
    CallBase& call = call_like_send(trial, arguments, rest);
    continue_if(&call, rest);
    BasicBlock* success = builder_.GetInsertBlock();
    if (result_) result_->addIncoming(builder_.CreateLoad(result_->getType(), result), success);
    if (owned_) owned_->addIncoming(builder_.CreateLoad(owned_->getType(), owned), success);
    builder_.CreateBr(meeting_);
    return call;
  }

 private:
  AllocaInst* add_variable(Type* type) {
    BasicBlock& entry = send_.getFunction()->getEntryBlock();
    return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  }

  BasicBlock* add_block(BasicBlock* before) {
    return BasicBlock::Create(send_.getContext(), "", send_.getFunction(), before);
  }

  // Only a trial itself is expected to succeed.
  void continue_if(Value* condition, BasicBlock* otherwise) {
    BasicBlock* next = add_block(otherwise);
    builder_.CreateCondBr(condition, next, otherwise,
                          isa<CallBase>(condition)
                              ? MDBuilder(send_.getContext()).createLikelyBranchWeights()
                              : nullptr);
    builder_.SetInsertPoint(next);
  }

  CallBase& call_like_send(Function& trial, ArrayRef<Value*> arguments, BasicBlock* rest) {
    CallBase* call = nullptr;
    if (auto* invoke = dyn_cast<InvokeInst>(&send_)) {
      for (PHINode& phi : invoke->getUnwindDest()->phis())
        phi.addIncoming(phi.getIncomingValueForBlock(rest), builder_.GetInsertBlock());
      BasicBlock* next = add_block(rest);
      call = builder_.CreateInvoke(&trial, next, invoke->getUnwindDest(), arguments);
      builder_.SetInsertPoint(next);
    } else {
      call = builder_.CreateCall(&trial, arguments);
    }
    call->setAttributes(trial_attributes(send_.getAttributes(), *send_.getFunctionType()));
    return *call;
  }

  CallBase& send_;
  IRBuilder<> builder_;
  BasicBlock* meeting_ = nullptr;
  PHINode* result_ = nullptr;
  PHINode* owned_ = nullptr;
};

}  // namespace

Inliner::Inliner(ArrayRef<Function*> functions, const Methods& methods, Guards& guards,
                 const Library& library)
    : methods_(methods),
      // Clang sets this flag for either kind of link-time optimisation.
      is_linked_as_bitcode_(functions.front()->getParent()->getModuleFlag("EnableSplitLTOUnit")) {
  const SmallPtrSet<Function*, 32> allowed(functions.begin(), functions.end());
  SmallPtrSet<Value*, 32> sent;
  for (Function* function : functions) {
    for (const CallBase* call : calls_in(*function)) {
      for (Value* selector : possible_selectors(*call)) sent.insert(selector);
    }
  }
  for (const auto& [selector, codes] : methods) {
    // Nothing sends what the runtime calls by itself.
    const bool may_be_sent = is_linked_as_bitcode_ && !selector->getName().contains(".cxx_") &&
                             !selector->getName().contains("_dealloc_");
    if (codes.size() > most_trials || !(sent.contains(selector) || may_be_sent)) continue;
    for (Function* method : codes) {
      if (!allowed.contains(method)) continue;
      const auto trial =
          make_trial(*method, guards.of(*method, *selector), is_linked_as_bitcode_, library);
      if (trial) trials_[selector].push_back(*trial);
    }
  }
}

SmallVector<Function*, 2> Inliner::trials_for(const CallBase& call, Value* selector) const {
  SmallVector<Function*, 2> suitable;
  const Function& caller = *call.getFunction();
  for (const Trial& trial : trials_.lookup(selector)) {
    if (trial.method != &caller && passes_alike(call, *trial.method) &&
        (is_claimed(call) || !trial.needs_claim) &&
        caller.getFnAttribute("target-features") ==
            trial.method->getFnAttribute("target-features") &&
        AttributeFuncs::areInlineCompatible(caller, *trial.method)) {
      suitable.push_back(trial.function);
    }
  }
  return suitable;
}

bool Inliner::may_import(const CallBase& call) const {
  const auto send = as_send(call);
  return is_linked_as_bitcode_ && send && is_selector(*send->selector) &&
         !methods_.count(send->selector) && !call.getFunctionType()->isVarArg() &&
         is_claimed(call) == call.getType()->isPointerTy();
}

void Inliner::offer(CallBase& call, Heat heat, Auction& auction, unsigned depth) const {
  if (call.isMustTailCall() || call.getNumOperandBundles() != (is_claimed(call) ? 1 : 0) ||
      is_fallback(call))
    return;
  double bytes = may_import(call) ? bytes_of_imported_trial : 0;
  for (Value* selector : possible_selectors(call)) {
    for (const Function* trial : trials_for(call, selector)) bytes += size_of_body(*trial);
  }
  if (bytes == 0) return;
  // An object that is borrowed is neither retained nor released. An import is a guess.
  const double cycles = (is_claimed(call) ? 16 : 7) * (may_import(call) ? 0.7 : 1);
  auction.add({&call, heat, cycles, bytes, depth});
}

void Inliner::accept(const Offer& accepted, Auction& auction) {
  auto& send = *cast<CallBase>(accepted.call);
  SmallVector<std::pair<Value*, Function*>> attempts;
  bool covers_all = true;
  for (Value* selector : possible_selectors(send)) {
    auto trials = trials_for(send, selector);
    if (may_import(send)) trials.push_back(import_trial(send, *selector));
    for (Function* trial : trials) attempts.emplace_back(selector, trial);
    // A method that has no trial may be the usual one.
    covers_all = covers_all && !trials.empty() && trials.size() >= methods_.lookup(selector).size();
  }
  if (covers_all) mark_as_fallback(send);
  Site site(send);
  for (const auto& [selector, trial] : attempts) {
    CallBase& call = site.add(*selector, *trial);
    if (trial->isDeclaration()) continue;
    for (CallBase* inner : inline_call(call)) {
      if (accepted.depth < deepest) offer(*inner, accepted.heat, auction, accepted.depth + 1);
    }
  }
}

bool Inliner::reaches_only_getters(const CallBase& send) const {
  Value* selector = send.getArgOperand(1);
  const auto trials = trials_for(send, selector);
  return is_getter(*send.getFunctionType()) && trials.size() == methods_.lookup(selector).size() &&
         all_of(trials, [](const Function* trial) { return only_fetches(*trial); });
}

// A copy is exported, because the originals must stay as they are for as long as they are inlined.
std::vector<Function*> Inliner::export_trials() {
  std::vector<Function*> exported;
  for (auto& [selector, trials] : trials_) {
    for (const Trial& trial : trials) {
      Module& module = *trial.method->getParent();
      const FunctionType& type = *trial.method->getFunctionType();
      const std::string name = exported_name(*selector, type, trial.method->getAttributes());
      if (!is_linked_as_bitcode_ || module.getFunction(name) ||
          (is_getter(type) && any_of(instructions(*trial.function), is_hazard)))
        continue;
      ValueToValueMapTy values;
      Function* copy = exported.emplace_back(CloneFunction(trial.function, values));
      copy->setName(name);
      copy->setLinkage(GlobalValue::WeakODRLinkage);
      copy->setVisibility(GlobalValue::HiddenVisibility);
      copy->setComdat(module.getOrInsertComdat(name));
      copy->addFnAttr(Attribute::InlineHint);
    }
  }
  return exported;
}

void Inliner::finish() {
  for (auto& [selector, trials] : trials_) {
    for (const Trial& trial : trials) trial.function->eraseFromParent();
  }
}

}  // namespace baton::plugin
