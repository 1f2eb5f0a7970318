#include "function.h"

#include "scope.h"
#include "value.h"

@implementation Function
- (Value*)applyTo:(Value*)argument {
  return [self.body evaluateIn:[Scope scopeBinding:self.parameter to:argument inside:self.globals]];
}
@end
