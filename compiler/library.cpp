#include "library.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Linker/Linker.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "abi/fast_layout.h"
#include "branch_protection.h"
#include "embedded.h"
#include "methods.h"
#include "sizes.h"

using namespace llvm;

namespace baton::plugin {
namespace {

// Empty for a target that the plugin does not serve.
StringRef bitcode_for(const Module& module) {
  const Triple triple(module.getTargetTriple());
  if (!triple.isOSLinux() || triple.isAndroid() || module.getDataLayout().getPointerSize() != 8 ||
      module.getCodeModel().value_or(CodeModel::Small) != CodeModel::Small) {
    return {};
  }
  if (triple.getArch() == Triple::x86_64) return x86_64_routines();
  return triple.getArch() == Triple::aarch64 ? aarch64_routines() : std::string_view();
}

// So that linking it changes nothing about the module but its functions.
void conform(Module& routines, const Module& module) {
  routines.setTargetTriple(module.getTargetTriple());
  routines.setDataLayout(module.getDataLayout());
  for (NamedMDNode& node : make_early_inc_range(routines.named_metadata())) node.eraseFromParent();
}

// Opening a link keeps its image loaded for ever, as the runtime does with any Objective-C. So a
// module of C leaves that to the image's other modules.
bool stays_loaded(const Module& module) {
  return holds_main(module) || module.getFunction("__objc_load") ||
         module.getFunction("__objc_exec_class");
}

}  // namespace

std::string shared_name(const Twine& name) {
  return ("baton" + Twine(layout::version) + "_" + name).str();
}

std::optional<Library> Library::add_to(Module& module) {
  const StringRef bitcode = bitcode_for(module);
  const auto is_ours = [](const GlobalObject& any) {
    return any.getName().starts_with(shared_name(""));
  };
  if (bitcode.empty() || any_of(module.global_objects(), is_ours)) return std::nullopt;
  auto routines = cantFail(parseBitcodeFile({bitcode, "Baton's routines"}, module.getContext()));
  conform(*routines, module);

  std::vector<std::string> missing;
  for (GlobalObject& object : routines->global_objects()) {
    if (object.isDeclaration()) {
      const GlobalValue* known = module.getNamedValue(object.getName());
      if (known && !known->isDeclaration()) return std::nullopt;
      if (!known) missing.push_back(object.getName().str());
      continue;
    }
    StringRef name = object.getName();
    name.consume_front("baton_");
    object.setName(shared_name(name));
    // The linker would leave out a weaker one, as nothing uses it yet.
    object.setLinkage(GlobalValue::ExternalLinkage);
    object.setComdat(nullptr);
  }
  if (Linker::linkModules(module, std::move(routines))) return std::nullopt;

  Library library(module);
  const AttrBuilder protection = branch_protection_of(module);
  for (const std::string& name : missing) {
    if (Function* declaration = module.getFunction(name))
      library.new_declarations_.push_back(declaration);
  }
  for (GlobalObject& object : module.global_objects()) {
    if (!is_ours(object)) continue;
    library.definitions_.push_back(&object);
    if (auto* function = dyn_cast<Function>(&object)) {
      library.by_name_[object.getName().drop_front(shared_name("").size())] = function;
      function->addFnAttrs(protection);
      // Clang has judged a messenger by its body, which is only assembly.
      if (function->hasFnAttribute(Attribute::Naked)) function->removeFnAttr(Attribute::NoUnwind);
    }
  }
  return library;
}

CallInst* Library::call(IRBuilderBase& builder, const Twine& name,
                        ArrayRef<Value*> arguments) const {
  Function* routine = find(name);
  CallInst* call = builder.CreateCall(routine, arguments);
  call->setAttributes(routine->getAttributes().removeFnAttributes(call->getContext()));
  call->setDoesNotThrow();
  return call;
}

bool Library::holds(const Function& function) const {
  return is_contained(definitions_, &function);
}

SmallPtrSet<const Value*, 32> Library::used(const Function* more) const {
  SmallPtrSet<const Value*, 32> used;
  if (more) used.insert(more);
  const auto is_live = [&](const User* user, const auto& recurse) -> bool {
    if (const auto* instruction = dyn_cast<Instruction>(user))
      return !holds(*instruction->getFunction()) || used.contains(instruction->getFunction());
    return any_of(user->users(), [&](const User* next) { return recurse(next, recurse); });
  };
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const GlobalObject* definition : definitions_) {
      if (!used.contains(definition) && is_live(definition, is_live))
        has_grown = used.insert(definition).second;
    }
  }
  return used;
}

double Library::used_size(const Function* more) const {
  double size = 0;
  for (const Value* definition : used(more)) {
    if (const auto* function = dyn_cast<Function>(definition)) size += size_of(*function);
  }
  return size;
}

// Early, so that the image's own constructors have the fast paths too.
void Library::add_constructor(const GuardedMethods& methods) {
  constexpr int priority = 100;
  IRBuilder<> builder(module_->getContext());
  Constant* table = methods.table ? methods.table : Constant::getNullValue(builder.getPtrTy());
  const std::uint64_t count =
      methods.table ? methods.table->getValueType()->getArrayNumElements() : 0;
  Function* constructor = Function::createWithDefaultAttr(
      FunctionType::get(builder.getVoidTy(), false), GlobalValue::InternalLinkage, 0,
      shared_name("start"), module_);
  builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "", constructor));
  for (const auto& [field, value] : methods.late_fields) builder.CreateStore(value, field);
  call(builder, "open", {table, builder.getInt64(count)})->setTailCall();
  builder.CreateRetVoid();
  appendToGlobalCtors(*module_, constructor, priority);
}

void Library::finish(const GuardedMethods& methods) {
  if (methods.table || (stays_loaded(*module_) && !used().empty())) add_constructor(methods);
  const auto needed = used();
  for (GlobalObject* definition : definitions_) {
    auto* function = dyn_cast<Function>(definition);
    if (function && !needed.contains(function)) function->deleteBody();
  }
  for (GlobalObject* definition : definitions_) {
    if (!needed.contains(definition)) {
      definition->removeDeadConstantUsers();
      definition->eraseFromParent();
      continue;
    }
    definition->setLinkage(GlobalValue::LinkOnceODRLinkage);
    definition->setVisibility(GlobalValue::HiddenVisibility);
    definition->setComdat(module_->getOrInsertComdat(definition->getName()));
  }
  for (Function* declaration : new_declarations_) {
    if (declaration->use_empty()) declaration->eraseFromParent();
  }
}

std::vector<CallBase*> inline_call(CallBase& call) {
  InlineFunctionInfo info;
  const InlineResult result = InlineFunction(call, info, /*MergeAttributes=*/true);
  if (!result.isSuccess())
    report_fatal_error(Twine("Baton cannot inline a call: ") + result.getFailureReason());
  return {info.InlinedCallSites.begin(), info.InlinedCallSites.end()};
}

}  // namespace baton::plugin
