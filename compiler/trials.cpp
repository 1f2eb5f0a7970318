#include "trials.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "calls.h"
#include "hazards.h"
#include "sizes.h"

using namespace llvm;

namespace baton::plugin {
namespace {

constexpr double largest_method = 120;
constexpr std::uint64_t largest_variable = 64;

bool suits_another_frame(const Instruction& instruction) {
  if (const auto* variable = dyn_cast<AllocaInst>(&instruction)) {
    const auto size = variable->getAllocationSize(variable->getModule()->getDataLayout());
    return variable->isStaticAlloca() && size && *size <= largest_variable;
  }
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (!call) return true;
  return isa<CallInst>(call) && !call->isMustTailCall() && !call->isInlineAsm() &&
         call->getIntrinsicID() != Intrinsic::returnaddress &&
         call->getIntrinsicID() != Intrinsic::frameaddress;
}

// The call just before, if that is of this function of the runtime and concerns `object`.
CallBase* preceding(Instruction& instruction, StringRef name, const Value* object) {
  auto* call = dyn_cast_or_null<CallBase>(instruction.getPrevNode());
  const bool matches = call && runtime_name(*call) == name && call->arg_size() == 1 &&
                       (call == object || call->getArgOperand(0) == object);
  return matches ? call : nullptr;
}

void remove(CallBase& forwarding) {
  forwarding.replaceAllUsesWith(forwarding.getArgOperand(0));
  forwarding.eraseFromParent();
}

// Takes the hand-off out of a return. Gives whether the result then comes with a count.
bool take_out_hand_off(ReturnInst& exit, Trial& trial) {
  if (CallBase* autorelease =
          preceding(exit, "objc_autoreleaseReturnValue", exit.getReturnValue())) {
    trial.needs_claim = true;
    remove(*autorelease);
    CallBase* retain = preceding(exit, "objc_retain", exit.getReturnValue());
    // Unlike ARC's retain, one that is called by name may give another object.
    if (!retain || !isa<IntrinsicInst>(retain)) return true;
    remove(*retain);
    return false;
  }
  auto* last = dyn_cast_or_null<CallBase>(exit.getPrevNode());
  if (!last || last != exit.getReturnValue() || isa<IntrinsicInst>(last) || last->isInlineAsm() ||
      !is_in_tail_position(*last))
    return false;
  trial.needs_claim = true;
  add_claim(*last);
  return true;
}

// Whether an object may still be handed off, now to nobody.
bool still_hands_off(Function& function) {
  return any_of(calls_in(function), [](const CallBase* call) {
    return runtime_name(*call).ends_with("ReturnValue") ||
           (call->getType()->isPointerTy() && !isa<IntrinsicInst>(call) &&
            is_in_tail_position(*call));
  });
}

Function* copy_with_trial_type(Function& method, SmallVectorImpl<ReturnInst*>& exits) {
  Function* copy =
      Function::Create(trial_type(*method.getFunctionType()), GlobalValue::InternalLinkage,
                       shared_name("trial"), method.getParent());
  ValueToValueMapTy values;
  for (Argument& parameter : method.args()) values[&parameter] = copy->getArg(parameter.getArgNo());
  CloneFunctionInto(copy, &method, values, CloneFunctionChangeType::LocalChangesOnly, exits);
  // What the method was known to do, or to be given, is not true of a trial.
  copy->setAttributes(trial_attributes(method.getAttributes(), *method.getFunctionType())
                          .addFnAttributes(method.getContext(), code_attributes(method)));
  return copy;
}

void add_guard(const Trial& trial, std::pair<Value*, Value*> guard, bool may_be_exported,
               const Library& library) {
  Function& function = *trial.function;
  IRBuilder<> builder(function.getContext());
  BasicBlock& entry = function.getEntryBlock();
  BasicBlock::iterator first = entry.getFirstNonPHIOrDbgOrAlloca();
  // What tells a debugger of the parameters goes with the body.
  first.setHeadBit(true);
  BasicBlock* body = entry.splitBasicBlock(first);
  BasicBlock* refusal = BasicBlock::Create(builder.getContext(), "", &function);
  entry.getTerminator()->eraseFromParent();
  builder.SetInsertPoint(&entry);
  Value* receiver = function.getArg(trial.method->hasStructRetAttr() ? 1 : 0);
  const bool is_tight = !may_be_exported && library.find("passes_tightly_here");
  CallInst* passes = library.call(builder, is_tight ? "passes_tightly_here" : "passes_here",
                                  {guard.first, guard.second, receiver});
  builder.CreateCondBr(passes, body, refusal,
                       MDBuilder(builder.getContext()).createLikelyBranchWeights());
  builder.SetInsertPoint(refusal);
  builder.CreateRet(builder.getFalse());
  // The guard's loads are ordered only for the runtime's sake.
  for (Instruction& instruction : instructions(*passes->getCalledFunction())) {
    if (is_hazard(instruction)) mark_as_harmless(instruction);
  }
  inline_call(*passes);
}

}  // namespace

bool is_inlinable(Function& method) {
  return !method.isDeclaration() && method.hasLocalLinkage() && !method.isVarArg() &&
         method.getCallingConv() == CallingConv::C && !method.hasFnAttribute(Attribute::NoInline) &&
         !method.hasFnAttribute(Attribute::StrictFP) && size_of_body(method) <= largest_method &&
         all_of(instructions(method), suits_another_frame) && isInlineViable(method).isSuccess();
}

AttrBuilder code_attributes(const Function& method) {
  AttrBuilder attributes(method.getContext());
  for (const Attribute& attribute : method.getAttributes().getFnAttrs()) {
    if (attribute.isStringAttribute() || attribute.hasAttribute(Attribute::UWTable))
      attributes.addAttribute(attribute);
  }
  return attributes;
}

FunctionType* trial_type(const FunctionType& method_type) {
  SmallVector<Type*> parameters(method_type.params());
  parameters.append(2, PointerType::getUnqual(method_type.getContext()));
  return FunctionType::get(Type::getInt1Ty(method_type.getContext()), parameters, false);
}

AttributeList trial_attributes(AttributeList source, const FunctionType& method_type) {
  // A trial has a result of its own, so the place for a structure is an ordinary parameter.
  return with_passing_attributes({}, source, method_type)
      .removeParamAttribute(method_type.getContext(), 0, Attribute::StructRet);
}

std::optional<Trial> make_trial(Function& method, std::pair<Value*, Value*> guard,
                                bool may_be_exported, const Library& library) {
  if (!is_inlinable(method)) return std::nullopt;
  SmallVector<ReturnInst*> exits;
  Trial trial{copy_with_trial_type(method, exits), &method};
  SmallVector<bool> are_owned;
  const bool gives_pointer = method.getReturnType()->isPointerTy();
  for (ReturnInst* exit : exits)
    are_owned.push_back(gives_pointer && take_out_hand_off(*exit, trial));
  if (gives_pointer && still_hands_off(*trial.function)) {
    trial.function->eraseFromParent();
    return std::nullopt;
  }
  const auto first_extra = static_cast<unsigned>(method.arg_size());
  for (const auto& [exit, is_owned] : zip(exits, are_owned)) {
    IRBuilder<> builder(exit);
    if (Value* result = exit->getReturnValue())
      builder.CreateStore(result, trial.function->getArg(first_extra));
    builder.CreateStore(builder.getInt1(is_owned), trial.function->getArg(first_extra + 1));
    builder.CreateRet(builder.getTrue());
    exit->eraseFromParent();
  }
  add_guard(trial, guard, may_be_exported, library);
  return trial;
}

}  // namespace baton::plugin
