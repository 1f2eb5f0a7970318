// The routines of routines.cpp, as functions of the module that is being compiled.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <string>
#include <vector>

namespace baton::plugin {

// The name of a symbol that the modules of one image share. It holds the layout's version.
std::string shared_name(const llvm::Twine& name);

// A table of layout::GuardedMethod, or none.
struct GuardedMethods {
  llvm::GlobalVariable* table = nullptr;
  // The fields that are set as the module loads, each with its value.
  std::vector<std::pair<llvm::Value*, llvm::Value*>> late_fields;
};

class Library {
 public:
  // Nothing if the plugin does not serve the module's target, has been through the module before,
  // or would pass by a function of the runtime that the module defines itself.
  static std::optional<Library> add_to(llvm::Module& module);

  // By its name without `baton_`. Null if there is none for this processor.
  llvm::Function* find(const llvm::Twine& name) const { return by_name_.lookup(name.str()); }
  llvm::CallInst* call(llvm::IRBuilderBase& builder, const llvm::Twine& name,
                       llvm::ArrayRef<llvm::Value*> arguments) const;
  bool holds(const llvm::Function& function) const;

  // The estimated bytes of those that the module uses, or would with one more.
  double used_size(const llvm::Function* more = nullptr) const;

  // Removes those that it does not use. If any is left, or there are guarded methods, has a
  // module that is never unloaded open its link as it loads.
  void finish(const GuardedMethods& methods);

 private:
  explicit Library(llvm::Module& module) : module_(&module) {}
  llvm::SmallPtrSet<const llvm::Value*, 32> used(const llvm::Function* more = nullptr) const;
  void add_constructor(const GuardedMethods& methods);

  llvm::Module* module_;
  llvm::StringMap<llvm::Function*> by_name_;
  std::vector<llvm::GlobalObject*> definitions_;
  std::vector<llvm::Function*> new_declarations_;
};

// Replaces a call by its callee's body, and gives the calls that this has brought in.
std::vector<llvm::CallBase*> inline_call(llvm::CallBase& call);

}  // namespace baton::plugin
