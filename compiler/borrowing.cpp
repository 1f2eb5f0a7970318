#include "borrowing.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "calls.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// Each hazard takes a settlement of its own.
constexpr std::size_t most_hazards = 5;
constexpr unsigned longest_search = 400;

bool is_settlement(const CallBase& call) {
  return call.getCalledOperand()->getName() == shared_name("settle");
}

// Whether an object may die there: it runs unknown code, or lets another thread go on.
bool is_hazard(const Instruction& instruction) {
  if (const auto* fence = dyn_cast<FenceInst>(&instruction))
    return fence->getOrdering() != AtomicOrdering::Acquire;
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return !isa<LoadInst>(instruction) && (instruction.isAtomic() || instruction.isVolatile());
  if (call->hasFnAttr(releases_nothing_attribute) || is_settlement(*call)) return false;
  const StringRef name = runtime_name(*call);
  if (!name.empty())
    return name != "objc_retain" && name != "objc_loadWeakRetained" && name != "objc_getProperty";
  if (const auto* copy = dyn_cast<MemIntrinsic>(call)) return copy->isVolatile();
  if (const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand()))
    return !assembly->getAsmString().empty();
  return !(call->onlyReadsMemory() && call->doesNotThrow()) &&
         !(isa<IntrinsicInst>(call) && call->hasFnAttr(Attribute::NoCallback) &&
           call->hasFnAttr(Attribute::NoSync));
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

bool is_true(const Value* flag) {
  return isa<ConstantInt>(flag) && cast<ConstantInt>(flag)->isOne();
}

// For a variable that takes objects from several places, as in `node = node.next`: whether its
// count has been taken, by the way that was come. Only for those whose own retain has been put off.
using Heirs = DenseMap<const Value*, PHINode*>;

// Where the paths from an acquisition first meet a release of the object, a hazard, or an heir.
struct Extent {
  SmallVector<CallInst*> releases;
  SmallVector<Instruction*> hazards;
  SmallVector<std::pair<BasicBlock*, PHINode*>> bequests;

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
          extent_.hazards.size() > most_hazards)
        return std::nullopt;
    }
    return extent_;
  }

 private:
  bool visit(Instruction& instruction) {
    if (is_release_of(&instruction, object_)) {
      extent_.releases.push_back(cast<CallInst>(&instruction));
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
        extent_.bequests.emplace_back(branch.getParent(), owned);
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

struct Acquired {
  Value* object;
  Value* owned;
  Instruction* next;
  bool is_rarely_owned;
};

// Takes the retain out of an acquisition.
Acquired undo(CallBase& acquisition, const Library& library) {
  if (is_claimed(acquisition)) {
    CallBase& call = remove_claim(acquisition);
    Instruction* next = place_after(call);
    IRBuilder<> builder(next);
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    CallInst* promise = library.call(builder, "promise_here", {&call});
    call.replaceUsesWithIf(promise, [promise](const Use& use) { return use.getUser() != promise; });
    return {promise, library.call(builder, "take", {promise}), next, false};
  }
  Value* object = acquisition.getArgOperand(0);
  const bool is_retain = !is_settlement(acquisition);
  const Acquired acquired{
      object,
      is_retain ? ConstantInt::getFalse(object->getContext()) : acquisition.getArgOperand(1),
      acquisition.getNextNode(), true};
  if (is_retain) acquisition.replaceAllUsesWith(object);
  acquisition.eraseFromParent();
  return acquired;
}

// Gives the variable that says whether the count has been taken. Outside the extent it is true,
// unless the object is nil.
AllocaInst* put_off(CallBase& acquisition, const Extent& extent, const Library& library) {
  BasicBlock& entry = acquisition.getFunction()->getEntryBlock();
  const Acquired acquired = undo(acquisition, library);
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
    CallInst* settlement = add_settlement(builder, acquired.object, take_flag_before(hazard));
    if (is_fallback(*hazard)) mark_as_fallback(*settlement);
  }
  for (const auto& [block, heir] : extent.bequests)
    heir->setIncomingValueForBlock(block, take_flag_before(block->getTerminator()));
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
      add_settlement(builder, variable, owned);
      flags[variable] = owned;
    }
  }
  return flags;
}

void add_retain(CallBase& settlement, Value* object, Instruction* place) {
  IRBuilder<> builder(place);
  builder.SetCurrentDebugLocation(settlement.getDebugLoc());
  Type* type = object->getType();
  CallInst* retain = builder.CreateCall(
      place->getModule()->getOrInsertFunction("llvm.objc.retain", type, type), {object});
  retain->setTailCall();
  if (is_fallback(settlement)) mark_as_fallback(*retain);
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

bool releases_nothing(Function& function) { return none_of(instructions(function), is_hazard); }

void borrow(Function& function, const Library& library) {
  mark_as_releasing_nothing(*library.find("promise_here"));
  mark_as_releasing_nothing(*library.find("take"));
  SplitAllCriticalEdges(function);
  const Heirs variables = settle_variables(function);
  SmallVector<WeakVH> waiting;
  for (Instruction& instruction : instructions(function)) {
    if (acquired_by(instruction)) waiting.emplace_back(&instruction);
  }
  Heirs heirs;
  SmallVector<AllocaInst*> flags;
  DominatorTree dominators(function);
  // Each release that goes may have been the hazard in another's way.
  for (std::size_t done = SIZE_MAX; std::exchange(done, flags.size()) != flags.size();) {
    for (const WeakVH& handle : reverse(waiting)) {
      auto* acquisition = cast_or_null<CallBase>(handle);
      if (!acquisition || !dominators.isReachableFromEntry(acquisition->getParent())) continue;
      Value* owned = is_settlement(*acquisition) ? acquisition->getArgOperand(1) : nullptr;
      const auto extent =
          owned && is_true(owned) ? std::nullopt : Search(*acquisition, heirs, dominators).run();
      if (!extent || !extent->is_worthwhile()) continue;
      if (const Value* object = acquired_by(*acquisition);
          owned && variables.lookup(object) == owned)
        heirs[object] = cast<PHINode>(owned);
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
