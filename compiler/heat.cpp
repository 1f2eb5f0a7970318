#include "heat.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/IR/InstIterator.h>

#include <cmath>

#include "calls.h"

using namespace llvm;

namespace baton::plugin {
namespace {

struct Edge {
  const Function* caller;
  const Function* callee;
  double runs;
};

// For a function that other modules may call, in a loop for all that is known.
constexpr double entries_from_outside = 8;
// How often a block is called, for each time that it is made.
constexpr double calls_of_block = 8;
// The longest chain of calls that is followed, which also bounds recursion.
constexpr int rounds = 6;

bool runs_once(const Function& function) {
  const StringRef name = function.getName();
  return name == "main" || name.ends_with("__load") || name.ends_with("__initialize");
}

}  // namespace

HeatMap::HeatMap(ArrayRef<Function*> functions, const Methods& methods,
                 FunctionAnalysisManager& analyses)
    : analyses_(analyses) {
  std::vector<Edge> edges;
  for (Function* caller : functions) {
    for (Instruction& instruction : instructions(*caller)) {
      const auto add = [&](const Function* callee, double share) {
        edges.push_back({caller, callee, share * runs_for_each_entry(instruction)});
      };
      for (Value* operand : instruction.operand_values()) {
        if (const auto* callee = dyn_cast<Function>(operand); callee && !callee->isDeclaration())
          add(callee, isa<StoreInst>(instruction) ? calls_of_block : 1);
      }
      const auto* call = dyn_cast<CallBase>(&instruction);
      for (Value* selector : call ? possible_selectors(*call) : SmallVector<Value*, 2>()) {
        const auto callees = methods.lookup(selector);
        for (const Function* callee : callees)
          add(callee, 1 / std::sqrt(static_cast<double>(callees.size())));
      }
    }
  }
  for (int round = 0; round < rounds; ++round) {
    auto before = std::exchange(entries_, DenseMap<const Function*, double>());
    for (const Function* function : functions)
      entries_[function] = runs_once(*function) ? 1 : entries_from_outside;
    for (const Edge& edge : edges) entries_[edge.callee] += before.lookup(edge.caller) * edge.runs;
  }
  for (const Function* function : functions) {
    if (const auto counted = function->getEntryCount())
      entries_[function] = static_cast<double>(counted->getCount());
  }
}

double HeatMap::runs_for_each_entry(Instruction& instruction) const {
  const auto& frequencies = analyses_.getResult<BlockFrequencyAnalysis>(*instruction.getFunction());
  return static_cast<double>(frequencies.getBlockFreq(instruction.getParent()).getFrequency()) /
         static_cast<double>(frequencies.getEntryFreq().getFrequency());
}

Heat HeatMap::of(Instruction& instruction) const {
  const Function& function = *instruction.getFunction();
  if (is_fallback(instruction)) return {};
  const double runs = runs_for_each_entry(instruction);
  return {entries_.lookup(&function) * runs,
          function.hasFnAttribute(Attribute::Hot) && runs >= 0.25};
}

}  // namespace baton::plugin
