#include "ivar_offsets.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

namespace baton::plugin {
namespace {

struct Ivar {
  StringRef cls;
  StringRef name;

  std::string title() const { return (cls + "." + name).str(); }
};

// Nothing unless this is the offset of an ivar whose type points at a structure or a union.
std::optional<Ivar> as_ivar(const GlobalVariable& symbol) {
  StringRef text = symbol.getName();
  if (!text.consume_front("__objc_ivar_offset_")) return std::nullopt;
  const auto [cls, rest] = text.split('.');
  const auto [name, type] = rest.split('.');
  if (!type.contains("^{") && !type.contains("^(")) return std::nullopt;
  return Ivar{cls, name};
}

class FunctionMaker : public IRBuilder<> {
 public:
  FunctionMaker(GlobalVariable& symbol, const Twine& name)
      : IRBuilder<>(symbol.getContext()),
        function(Function::createWithDefaultAttr(FunctionType::get(symbol.getValueType(), false),
                                                 GlobalValue::InternalLinkage, 0, name,
                                                 symbol.getParent())) {
    function->setDoesNotThrow();
    SetInsertPoint(add_block());
  }

  // Goes on where the condition holds. Gives the block for where it does not.
  BasicBlock* branch_on(Value* condition) {
    BasicBlock* then = add_block();
    BasicBlock* otherwise = add_block();
    CreateCondBr(condition, then, otherwise);
    SetInsertPoint(then);
    return otherwise;
  }

  Value* call(StringRef name, Type* result, ArrayRef<Value*> arguments) {
    const SmallVector<Type*> types(map_range(arguments, std::mem_fn(&Value::getType)));
    return CreateCall(
        function->getParent()->getOrInsertFunction(name, FunctionType::get(result, types, false)),
        arguments);
  }

  Function* const function;

 private:
  BasicBlock* add_block() { return BasicBlock::Create(getContext(), "", function); }
};

// Asks the runtime, once.
Function* make_lookup(GlobalVariable& symbol, const Ivar& ivar) {
  Module& module = *symbol.getParent();
  Type* type = symbol.getValueType();
  FunctionMaker maker(symbol, "baton_look_up_offset." + ivar.title());
  maker.function->addFnAttr(Attribute::NoInline);
  maker.function->addFnAttr(Attribute::Cold);
  // Its answer never changes, so it need not hold up the optimiser.
  maker.function->setDoesNotAccessMemory();
  auto* memo = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                                  Constant::getNullValue(type), "baton_offset." + ivar.title());
  LoadInst* known = maker.CreateLoad(type, memo);
  known->setAtomic(AtomicOrdering::Monotonic);
  BasicBlock* unknown = maker.branch_on(maker.CreateIsNotNull(known));
  maker.CreateRet(known);

  maker.SetInsertPoint(unknown);
  Type* pointer = maker.getPtrTy();
  Type* word = maker.getIntPtrTy(module.getDataLayout());
  // A reference that is not weak, so that the class must still be linked.
  Value* cls = maker.CreateLoad(
      pointer, module.getOrInsertGlobal(("._OBJC_REF_CLASS_" + ivar.cls).str(), pointer));
  Value* found =
      maker.call("class_getInstanceVariable", pointer, {cls, maker.CreateGlobalString(ivar.name)});
  BasicBlock* missing = maker.branch_on(maker.CreateIsNotNull(found));
  Value* offset = maker.CreateSExtOrTrunc(maker.call("ivar_getOffset", word, {found}), type);
  maker.CreateStore(offset, memo)->setAtomic(AtomicOrdering::Monotonic);
  maker.CreateRet(offset);

  maker.SetInsertPoint(missing);
  const std::string message = ("objc: " + ivar.cls + " has no ivar " + ivar.name + "\n").str();
  maker.call("write", word,
             {maker.getInt32(2), maker.CreateGlobalString(message),
              ConstantInt::get(word, message.size())});
  maker.call("abort", maker.getVoidTy(), {});
  maker.CreateUnreachable();
  return maker.function;
}

void accept_any_spelling(GlobalVariable& symbol, const Ivar& ivar) {
  const SmallVector<User*> users(symbol.users());
  if (users.empty() || !all_of(users, IsaPred<LoadInst>)) return;
  symbol.setLinkage(GlobalValue::ExternalWeakLinkage);
  symbol.setDSOLocal(false);
  FunctionMaker maker(symbol, "baton_offset_of." + ivar.title());
  BasicBlock* absent = maker.branch_on(maker.CreateIsNotNull(&symbol));
  maker.CreateRet(maker.CreateLoad(symbol.getValueType(), &symbol));
  maker.SetInsertPoint(absent);
  maker.CreateRet(maker.CreateCall(make_lookup(symbol, ivar)));
  for (User* user : users) {
    auto* load = cast<LoadInst>(user);
    load->replaceAllUsesWith(IRBuilder<>(load).CreateCall(maker.function));
    load->eraseFromParent();
  }
}

}  // namespace

PreservedAnalyses IvarOffsetsPass::run(Module& module, ModuleAnalysisManager&) {
  if (!Triple(module.getTargetTriple()).isOSBinFormatELF()) return PreservedAnalyses::all();
  StringMap<GlobalVariable*> definitions;
  SmallVector<std::pair<GlobalVariable*, Ivar>> imports;
  for (GlobalVariable& symbol : module.globals()) {
    const auto ivar = as_ivar(symbol);
    if (!ivar || symbol.hasExternalWeakLinkage()) continue;
    if (symbol.isDeclaration()) {
      imports.emplace_back(&symbol, *ivar);
    } else {
      definitions[ivar->title()] = &symbol;
    }
  }
  for (const auto& [symbol, ivar] : imports) {
    if (GlobalVariable* definition = definitions.lookup(ivar.title())) {
      symbol->replaceAllUsesWith(definition);
      symbol->eraseFromParent();
    } else {
      accept_any_spelling(*symbol, ivar);
    }
  }
  return imports.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

}  // namespace baton::plugin
