// A stub takes the sends of one selector that are not worth inlining. It tests the guards of the
// module's methods and jumps straight to one, which costs less than the messenger's indirect jump.
// The stub of a getter whose result is claimed holds the getter itself, and gives a count with it.
#pragma once

#include "inliner.h"

namespace baton::plugin {

struct StubMaker {
  const Methods& methods;
  Guards& guards;
  Inliner& inliner;
  HeatMap& heat;
  const Library& library;

  // Makes as many as `bytes` pay for.
  std::vector<llvm::Function*> make(llvm::ArrayRef<llvm::Function*> functions, double bytes) const;
};

}  // namespace baton::plugin
