#include "calls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "methods.h"

using namespace llvm;

namespace baton::plugin {
namespace {

constexpr char fallback_kind[] = "baton.fallback";
// Not empty, which tells it from the empty assembly of programs.
constexpr char disguise_text[] = "\t \t";
constexpr std::uint32_t claim_bundle = LLVMContext::OB_clang_arc_attachedcall;

CallBase& replace(CallBase& old, CallBase& fresh) {
  fresh.copyMetadata(old);
  fresh.takeName(&old);
  old.replaceAllUsesWith(&fresh);
  old.eraseFromParent();
  // What follows the call is part of it.
  if (auto* plain = dyn_cast<CallInst>(&fresh)) plain->setTailCallKind(CallInst::TCK_NoTail);
  return fresh;
}

}  // namespace

StringRef runtime_name(const CallBase& call) {
  const auto* callee = dyn_cast<Function>(call.getCalledOperand());
  if (!callee || !callee->isDeclaration()) return {};
  if (!callee->isIntrinsic())
    return callee->getName().starts_with("objc_") ? callee->getName() : "";
  StringRef name = callee->getName();
  if (!name.consume_front("llvm.objc.") || name.starts_with("clang.")) return {};
  // Interned, so that it lasts.
  return MDString::get(call.getContext(), ("objc_" + name).str())->getString();
}

std::optional<Send> as_send(const CallBase& call, StringRef name) {
  if (name != "objc_msgSend" && name != "objc_msgSend_stret") return std::nullopt;
  const unsigned first = call.arg_size() > 0 && call.paramHasAttr(0, Attribute::StructRet) ? 1 : 0;
  // Code that casts a messenger may pass anything.
  const bool is_regular = call.arg_size() >= first + 2 && call.getCallingConv() == CallingConv::C &&
                          (first == 1) == name.ends_with("_stret") &&
                          call.getArgOperand(first)->getType()->isPointerTy() &&
                          call.getArgOperand(first + 1)->getType()->isPointerTy() &&
                          !call.isByValArgument(first) && !call.isByValArgument(first + 1);
  if (!is_regular) return std::nullopt;
  return Send{call.getArgOperand(first), call.getArgOperand(first + 1)};
}

SmallVector<Value*, 2> possible_selectors(const CallBase& call) {
  const auto send = as_send(call);
  if (!send) return {};
  SmallSetVector<Value*, 2> selectors;
  if (auto* choice = dyn_cast<SelectInst>(send->selector)) {
    selectors.insert(choice->op_begin() + 1, choice->op_end());
  } else if (auto* variable = dyn_cast<PHINode>(send->selector)) {
    selectors.insert(variable->op_begin(), variable->op_end());
  } else {
    selectors.insert(send->selector);
  }
  if (!all_of(selectors, [](const Value* selector) { return is_selector(*selector); })) return {};
  return {selectors.begin(), selectors.end()};
}

AttributeList with_passing_attributes(AttributeList attributes, AttributeList source,
                                      const FunctionType& type) {
  for (unsigned index = 0; index < type.getNumParams(); ++index) {
    const bool is_copied = source.hasParamAttr(index, Attribute::ByVal);
    for (const auto kind :
         {Attribute::ByVal, Attribute::StructRet, Attribute::ZExt, Attribute::SExt,
          Attribute::InReg, Attribute::Alignment, Attribute::StackAlignment}) {
      if (source.hasParamAttr(index, kind) && (kind != Attribute::Alignment || is_copied))
        attributes = attributes.addParamAttribute(type.getContext(), {index},
                                                  source.getParamAttr(index, kind));
    }
  }
  return attributes;
}

bool passes_alike(const CallBase& call, const Function& method) {
  const FunctionType& type = *method.getFunctionType();
  return call.getFunctionType() == &type && call.getCallingConv() == method.getCallingConv() &&
         with_passing_attributes({}, call.getAttributes(), type) ==
             with_passing_attributes({}, method.getAttributes(), type);
}

bool is_claimed(const CallBase& call) {
  const auto bundle = call.getOperandBundle(claim_bundle);
  return bundle && call.getType()->isPointerTy() && !bundle->Inputs.empty() &&
         bundle->Inputs[0]->getName().ends_with("retainAutoreleasedReturnValue");
}

CallBase& add_claim(CallBase& call) {
  Type* pointer = call.getType();
  Value* claim =
      call.getModule()
          ->getOrInsertFunction("llvm.objc.retainAutoreleasedReturnValue", pointer, pointer)
          .getCallee();
  const OperandBundleDef bundle("clang.arc.attachedcall", claim);
  return replace(call,
                 *CallBase::addOperandBundle(&call, claim_bundle, bundle, call.getIterator()));
}

CallBase& remove_claim(CallBase& call) {
  return replace(call, *CallBase::removeOperandBundle(&call, claim_bundle, call.getIterator()));
}

bool is_in_tail_position(const CallBase& call) {
  if (!call.isTailCall() || call.hasOperandBundles()) return false;
  const auto first_real = [](const Instruction* next) {
    while (isa<PHINode>(next) || next->isDebugOrPseudoInst() || next->isLifetimeStartOrEnd())
      next = next->getNextNode();
    return next;
  };
  const Instruction* next = first_real(call.getNextNode());
  if (isa<BranchInst>(next) && next->getNumSuccessors() == 1)
    next = first_real(&next->getSuccessor(0)->front());
  return isa<ReturnInst>(next);
}

Instruction* place_after(CallBase& call) {
  auto* invoke = dyn_cast<InvokeInst>(&call);
  if (!invoke) return call.getNextNode();
  BasicBlock* next = invoke->getNormalDest();
  if (!next->getSinglePredecessor()) return SplitEdge(invoke->getParent(), next)->getTerminator();
  FoldSingleEntryPHINodes(next);
  return &next->front();
}

Value* add_disguise(Value* pointer, Instruction& place) {
  auto* type = FunctionType::get(pointer->getType(), {pointer->getType()}, false);
  CallInst* disguise =
      IRBuilder<>(&place).CreateCall(InlineAsm::get(type, disguise_text, "=r,0", false), {pointer});
  disguise->setDoesNotAccessMemory();
  disguise->setDoesNotThrow();
  return disguise;
}

bool is_disguise(const CallBase& call) {
  const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
  return assembly && assembly->getAsmString() == disguise_text;
}

void mark_as_fallback(Instruction& call) {
  call.setMetadata(fallback_kind, MDNode::get(call.getContext(), {}));
}

bool is_fallback(const Instruction& call) { return call.hasMetadata(fallback_kind); }

SmallVector<CallBase*> calls_in(Function& function) {
  SmallVector<CallBase*> calls;
  for (Instruction& instruction : instructions(function)) {
    if (auto* call = dyn_cast<CallBase>(&instruction)) calls.push_back(call);
  }
  return calls;
}

}  // namespace baton::plugin
