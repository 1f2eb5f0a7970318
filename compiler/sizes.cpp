#include "sizes.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "calls.h"
#include "methods.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// The figures are averages for x86-64; AArch64 comes out much the same.
double size_of(const CallBase& call) {
  if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
    const StringRef text = assembly->getAsmString();
    const double descriptor = text.contains(".pushsection") ? 2 * size_of_relocation : 0;
    return descriptor + 3.0 * static_cast<double>(text.empty() ? 0 : text.count('\n') + 2);
  }
  if (isa<IntrinsicInst>(call) && runtime_name(call).empty())
    return isa<MemIntrinsic>(call) ? 12 : 0;
  double size = 5 + (is_claimed(call) ? 11 : 0);
  for (const Value* argument : call.args()) size += isa<GlobalValue>(argument) ? 7 : 2.5;
  return size;
}

double size_of(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction)) return size_of(*call);
  switch (instruction.getOpcode()) {
    case Instruction::Alloca:
    case Instruction::GetElementPtr:
    case Instruction::ExtractValue:
    case Instruction::Unreachable:
      return 0;
    case Instruction::Load:
    case Instruction::Store:
      return isa<GlobalValue>(getLoadStorePointerOperand(&instruction)) ? 6 : 4;
    case Instruction::Br:
      return cast<BranchInst>(instruction).isConditional() ? 4.5 : 2;
    case Instruction::Select:
    case Instruction::Switch:
      return 2.0 * instruction.getNumOperands();
    case Instruction::PHI:
      return 1.5 * instruction.getNumOperands();
    default:
      return instruction.isCast() ? 0.5 : 3.5;
  }
}

double size_of_relocations(const Constant& constant) {
  if (!isa<ConstantAggregate>(constant))
    return constant.needsDynamicRelocation() ? size_of_relocation : 0;
  double size = 0;
  for (const Value* part : constant.operand_values())
    size += size_of_relocations(*cast<Constant>(part));
  return size;
}

}  // namespace

double size_of_data(const Module& module) {
  double size = 0;
  for (const GlobalVariable& variable : module.globals()) {
    if (!variable.hasInitializer() || variable.hasAppendingLinkage()) continue;
    double own = module.getPICLevel() == PICLevel::NotPIC
                     ? 0
                     : size_of_relocations(*variable.getInitializer());
    if (const auto* text = dyn_cast<ConstantDataArray>(variable.getInitializer());
        text && variable.isConstant())
      own += static_cast<double>(text->getNumElements());
    // Other modules may have copies, of which the linker keeps one.
    size += variable.isWeakForLinker() && !holds_main(module) ? own / 4 : own;
  }
  return size;
}

double size_of_body(const Function& function) {
  double size = 0;
  for (const Instruction& instruction : instructions(function)) size += size_of(instruction);
  return size;
}

double size_of(const Function& function) {
  constexpr double padding_and_unwind_entry = 8 + 28;
  const double body = size_of_body(function);
  const bool has_frame = any_of(instructions(function), [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    return call && !call->isInlineAsm() && !is_in_tail_position(*call);
  });
  return function.isDeclarationForLinker()
             ? 0
             : padding_and_unwind_entry + body + (has_frame ? std::min(body / 2, 80.0) : 0);
}

}  // namespace baton::plugin
