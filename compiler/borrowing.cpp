#include "borrowing.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "calls.h"
#include "hazards.h"
#include "promises.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// Each hazard takes a settlement of its own.
constexpr std::size_t most_hazards = 7;
constexpr unsigned longest_search = 400;

bool is_true(const Value* flag) {
  return isa<ConstantInt>(flag) && cast<ConstantInt>(flag)->isOne();
}

bool is_settlement(const CallBase& call) {
  return call.getCalledOperand()->getName() == shared_name("settle");
}

// For one whose object is plain, or else owned already.
CallInst* add_plain_settlement(IRBuilderBase& builder, Value* object, Value* owned) {
  CallInst* settlement = add_settlement(builder, object, owned);
  mark_as_harmless(*settlement);
  return settlement;
}

// Whether it is a hazard only if its object is not plain.
bool is_retain(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && !is_fallback(*call) && is_hazard(*call) &&
         (is_settlement(*call) || call->getIntrinsicID() == Intrinsic::objc_retain);
}

// The object whose count an instruction of ARC's takes, or null.
Value* acquired_by(Instruction& instruction) {
  auto* call = dyn_cast<CallBase>(&instruction);
  if (!call) return nullptr;
  if (is_settlement(*call) || call->getIntrinsicID() == Intrinsic::objc_retain)
    return call->getArgOperand(0);
  // An atomic getter's result always comes with a count.
  return is_claimed(*call) && !is_fallback(*call) && runtime_name(*call) != "objc_getProperty"
             ? call
             : nullptr;
}

bool is_release_of(const Value* user, const Value* object) {
  const auto* call = dyn_cast<IntrinsicInst>(user);
  return call && call->getIntrinsicID() == Intrinsic::objc_release &&
         call->getArgOperand(0) == object;
}

// For a variable that takes objects from several places, as in `node = node.next`: whether its
// count has been taken, by the way that was come. Only for those whose own retain has been put off.
using Heirs = DenseMap<const Value*, PHINode*>;

// Where the paths from an acquisition first meet a release of the object, a hazard, or an heir.
struct Extent {
  SmallVector<CallInst*> releases;
  SmallVector<Instruction*> hazards;
  SmallVector<std::pair<Instruction*, PHINode*>> bequests;  // Each at a branch.
  SmallVector<CallInst*> retains;  // On the way. Only their slow paths are hazards.

  std::size_t settlements() const { return hazards.size() + retains.size(); }
  std::size_t usual_hazards() const {
    return static_cast<std::size_t>(
        count_if(hazards, [](const Instruction* hazard) { return !is_fallback(*hazard); }));
  }
  bool is_worthwhile() const {
    return !(releases.empty() && bequests.empty()) &&
           usual_hazards() <= releases.size() + bequests.size();
  }
};

class Search {
 public:
  Search(Instruction& acquisition, const Heirs& heirs, const DominatorTree& dominators)
      : acquisition_(acquisition),
        object_(acquired_by(acquisition)),
        heirs_(heirs),
        dominators_(dominators) {}

  std::optional<Extent> run() {
    auto* invoke = dyn_cast<InvokeInst>(&acquisition_);
    if (invoke && !invoke->getNormalDest()->getSinglePredecessor()) return std::nullopt;
    Instruction* first = invoke ? &invoke->getNormalDest()->front() : acquisition_.getNextNode();
    start_ = first->getParent();
    next_.push_back(first);
    for (unsigned steps = 0; !next_.empty(); ++steps) {
      if (steps == longest_search || !visit(*next_.pop_back_val()) ||
          extent_.settlements() > most_hazards)
        return std::nullopt;
    }
    return extent_;
  }

 private:
  bool visit(Instruction& instruction) {
    if (is_release_of(&instruction, object_)) {
      extent_.releases.push_back(cast<CallInst>(&instruction));
    } else if (is_retain(instruction)) {
      extent_.retains.push_back(cast<CallInst>(&instruction));
      next_.push_back(instruction.getNextNode());
    } else if (is_hazard(instruction) || isa<ReturnInst, ResumeInst>(instruction)) {
      extent_.hazards.push_back(&instruction);
    } else if (!instruction.isTerminator()) {
      next_.push_back(instruction.getNextNode());
    } else {
      return all_of(successors(&instruction),
                    [&](BasicBlock* block) { return follow(instruction, *block); });
    }
    return true;
  }

  bool follow(Instruction& branch, BasicBlock& block) {
    if (is_nil_on_edge(branch, block)) return true;
    if (dominators_.properlyDominates(start_, &block)) {
      if (seen_.insert(&block).second) next_.push_back(&block.front());
      return true;
    }
    // Here other paths join, on which the object is unknown.
    if (branch.getNumSuccessors() != 1) return false;
    for (PHINode& variable : block.phis()) {
      PHINode* owned = heirs_.lookup(&variable);
      if (owned && variable.getIncomingValueForBlock(branch.getParent()) == object_ &&
          is_true(owned->getIncomingValueForBlock(branch.getParent()))) {
        extent_.bequests.emplace_back(&branch, owned);
        return true;
      }
    }
    extent_.hazards.push_back(&branch);
    return true;
  }

  // Nil needs no retain, and it does not matter whether it is released.
  bool is_nil_on_edge(const Instruction& branch, const BasicBlock& block) const {
    const auto* test = isa<BranchInst>(branch) && branch.getNumSuccessors() == 2
                           ? dyn_cast<ICmpInst>(cast<BranchInst>(branch).getCondition())
                           : nullptr;
    return test && test->isEquality() && test->getOperand(0) == object_ &&
           isa<ConstantPointerNull>(test->getOperand(1)) &&
           &block != branch.getSuccessor(test->getPredicate() == CmpInst::ICMP_EQ ? 1 : 0);
  }

  Instruction& acquisition_;
  const Value* object_;
  const Heirs& heirs_;
  const DominatorTree& dominators_;
  const BasicBlock* start_ = nullptr;  // Where the object is first known.
  Extent extent_;
  SmallVector<Instruction*> next_;
  SmallPtrSet<BasicBlock*, 16> seen_;
};

CallInst* add_retain(const CallBase& source, Value* object, Instruction* place) {
  IRBuilder<> builder(place);
  builder.SetCurrentDebugLocation(source.getDebugLoc());
  Type* type = object->getType();
  CallInst* retain = builder.CreateCall(
      place->getModule()->getOrInsertFunction("llvm.objc.retain", type, type), {object});
  retain->setTailCall();
  if (is_fallback(source)) mark_as_fallback(*retain);
  return retain;
}

// Removes a retain or a settlement, and gives whether its count had been taken already.
Value* remove_retain(CallBase& retain) {
  Value* owned =
      is_settlement(retain) ? retain.getArgOperand(1) : ConstantInt::getFalse(retain.getContext());
  if (!is_settlement(retain)) retain.replaceAllUsesWith(retain.getArgOperand(0));
  retain.eraseFromParent();
  return owned;
}

struct Split {
  CallInst* slow_path;   // Retains an object that is not plain.
  CallInst* settlement;  // Retains one that is.
};

Split split(CallBase& retain, const Library& library) {
  Value* object = retain.getArgOperand(0);
  IRBuilder<> builder(&retain);
  BasicBlock* start = retain.getParent();
  Instruction* test = is_settlement(retain) ? SplitBlockAndInsertIfElse(retain.getArgOperand(1),
                                                                        retain.getIterator(), false)
                                            : &retain;
  builder.SetInsertPoint(test);
  Value* is_plain = library.call(builder, "is_plain", {object});
  CallInst* slow_path = add_retain(
      retain, object,
      SplitBlockAndInsertIfElse(is_plain, test->getIterator(), false,
                                MDBuilder(retain.getContext()).createLikelyBranchWeights()));
  mark_as_fallback(*slow_path);
  builder.SetInsertPoint(test);
  Value* owned = builder.CreateNot(is_plain);
  builder.SetInsertPoint(&retain);
  if (test != &retain) {
    PHINode* either = builder.CreatePHI(builder.getInt1Ty(), 2);
    either->addIncoming(builder.getTrue(), start);
    either->addIncoming(owned, test->getParent());
    owned = either;
  }
  CallInst* settlement = add_plain_settlement(builder, object, owned);
  remove_retain(retain);
  return {slow_path, settlement};
}

struct Acquired {
  Value* object;
  Value* owned;
  Instruction* next;
  bool is_rarely_owned;
};

// Takes the retain out of an acquisition, for good or, if the object is plain, for later.
Acquired undo(CallBase& acquisition, bool is_for_good, const Library& library) {
  if (is_claimed(acquisition)) {
    IRBuilder<> builder(acquisition.getContext());
    CallInst* promise = add_promise(builder, remove_claim(acquisition), library);
    CallInst* owned = library.call(builder, is_for_good ? "take" : "take_or_borrow", {promise});
    return {promise, owned, owned->getNextNode(), false};
  }
  CallBase& retain = is_for_good || !is_hazard(acquisition)
                         ? acquisition
                         : *split(acquisition, library).settlement;
  Value* object = retain.getArgOperand(0);
  Instruction* next = retain.getNextNode();
  return {object, remove_retain(retain), next, true};
}

// Gives the variable that says whether the count has been taken. Outside the extent it is true,
// unless the object is nil.
AllocaInst* put_off(CallBase& acquisition, const Extent& extent, const Library& library) {
  BasicBlock& entry = acquisition.getFunction()->getEntryBlock();
  const Acquired acquired =
      undo(acquisition, extent.hazards.empty() && extent.bequests.empty(), library);
  IRBuilder<> builder(&entry, entry.begin());
  AllocaInst* owned = builder.CreateAlloca(builder.getInt1Ty());
  builder.CreateStore(builder.getTrue(), owned);
  builder.SetInsertPoint(acquired.next);
  builder.CreateStore(acquired.owned, owned);
  const auto take_flag_before = [&](Instruction* place) {
    builder.SetInsertPoint(place);
    Value* flag = builder.CreateLoad(builder.getInt1Ty(), owned);
    builder.CreateStore(builder.getTrue(), owned);
    return flag;
  };
  for (Instruction* hazard : extent.hazards) {
    CallInst* settlement = add_plain_settlement(builder, acquired.object, take_flag_before(hazard));
    if (is_fallback(*hazard)) mark_as_fallback(*settlement);
  }
  for (const auto& [branch, heir] : extent.bequests)
    heir->setIncomingValueForBlock(branch->getParent(), take_flag_before(branch));
  const bool is_rare = acquired.is_rarely_owned && extent.usual_hazards() == 0;
  for (CallInst* release : extent.releases) {
    MDNode* weights =
        is_rare ? MDBuilder(entry.getContext()).createUnlikelyBranchWeights() : nullptr;
    Instruction* end = SplitBlockAndInsertIfThen(take_flag_before(release), release->getIterator(),
                                                 false, weights);
    release->moveBefore(*end->getParent(), end->getIterator());
    if (is_rare) mark_as_fallback(*release);
  }
  return owned;
}

// Gives each variable that is released a settlement. It does nothing until something is bequeathed.
Heirs settle_variables(Function& function) {
  Heirs flags;
  for (BasicBlock& block : function) {
    SmallVector<PHINode*> variables;
    for (PHINode& variable : block.phis()) {
      const auto is_released = [&](const User* user) { return is_release_of(user, &variable); };
      const auto is_settled = [](const User* user) {
        return isa<CallInst>(user) && is_settlement(*cast<CallInst>(user));
      };
      if (any_of(variable.users(), is_released) && none_of(variable.users(), is_settled))
        variables.push_back(&variable);
    }
    for (PHINode* variable : variables) {
      IRBuilder<> builder(&block, block.begin());
      PHINode* owned = builder.CreatePHI(builder.getInt1Ty(), variable->getNumIncomingValues());
      for (BasicBlock* source : variable->blocks()) owned->addIncoming(builder.getTrue(), source);
      builder.SetInsertPoint(&block, block.getFirstInsertionPt());
      add_plain_settlement(builder, variable, owned);
      flags[variable] = owned;
    }
  }
  return flags;
}

// Saves the test, if the settlement starts its block and each way there is known to need it or not.
bool retain_on_the_way_in(CallBase& settlement) {
  BasicBlock* block = settlement.getParent();
  auto* owned = dyn_cast<PHINode>(settlement.getArgOperand(1));
  if (!owned || owned->getParent() != block ||
      block->getFirstNonPHIIt() != settlement.getIterator())
    return false;
  for (BasicBlock* source : owned->blocks()) {
    const Value* flag = owned->getIncomingValueForBlock(source);
    if (!isa<ConstantInt>(flag) || (!is_true(flag) && !source->getSingleSuccessor())) return false;
  }
  for (BasicBlock* source : owned->blocks()) {
    if (!is_true(owned->getIncomingValueForBlock(source)))
      add_retain(settlement, settlement.getArgOperand(0)->DoPHITranslation(block, source),
                 source->getTerminator());
  }
  return true;
}

}  // namespace

CallInst* add_settlement(IRBuilderBase& builder, Value* object, Value* owned) {
  Module& module = *builder.GetInsertBlock()->getModule();
  CallInst* call =
      builder.CreateCall(module.getOrInsertFunction(shared_name("settle"), builder.getVoidTy(),
                                                    object->getType(), owned->getType()),
                         {object, owned});
  call->setDoesNotThrow();
  return call;
}

void borrow(Function& function, const Library& library) {
  mark_as_harmless(*library.find("promise_here"));
  mark_as_harmless(*library.find("is_plain"));
  SplitAllCriticalEdges(function);
  const Heirs variables = settle_variables(function);
  SmallVector<WeakVH> waiting;
  for (Instruction& instruction : instructions(function)) {
    if (!acquired_by(instruction)) continue;
    waiting.emplace_back(&instruction);
    const auto& call = cast<CallBase>(instruction);
    if (is_settlement(call) && is_true(call.getArgOperand(1))) mark_as_harmless(instruction);
  }
  Heirs heirs;
  SmallVector<AllocaInst*> flags;
  DominatorTree dominators(function);
  // Each release that goes may have been the hazard in another's way.
  for (std::size_t done = SIZE_MAX; std::exchange(done, flags.size()) != flags.size();) {
    for (std::size_t index = waiting.size(); index-- > 0;) {
      auto* acquisition = cast_or_null<CallBase>(waiting[index]);
      if (!acquisition || !dominators.isReachableFromEntry(acquisition->getParent())) continue;
      Value* owned = is_settlement(*acquisition) ? acquisition->getArgOperand(1) : nullptr;
      auto extent =
          owned && is_true(owned) ? std::nullopt : Search(*acquisition, heirs, dominators).run();
      if (!extent || !extent->is_worthwhile()) continue;
      if (const Value* object = acquired_by(*acquisition);
          owned && variables.lookup(object) == owned)
        heirs[object] = cast<PHINode>(owned);
      for (CallInst* retain : extent->retains) {
        const auto [slow_path, settlement] = split(*retain, library);
        extent->hazards.push_back(slow_path);
        waiting.emplace_back(settlement);
      }
      flags.push_back(put_off(*acquisition, *extent, library));
      dominators.recalculate(function);
    }
  }
  if (!flags.empty()) PromoteMemToReg(flags, dominators);
}

void expand_settlements(Function& function) {
  for (CallBase* settlement : calls_in(function)) {
    if (!is_settlement(*settlement)) continue;
    if (!retain_on_the_way_in(*settlement)) {
      add_retain(*settlement, settlement->getArgOperand(0),
                 SplitBlockAndInsertIfElse(settlement->getArgOperand(1), settlement->getIterator(),
                                           false));
    }
    Function* settle = settlement->getCalledFunction();
    settlement->eraseFromParent();
    if (settle->use_empty()) settle->eraseFromParent();
  }
}

}  // namespace baton::plugin
