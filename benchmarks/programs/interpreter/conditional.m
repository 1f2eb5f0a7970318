#include "conditional.h"

#include "scope.h"
#include "value.h"

@implementation Conditional
- (Value*)evaluateIn:(Scope*)scope {
  Expression chosen =
      [[self.condition evaluateIn:scope] isTrue] ? self.consequent : self.alternative;
  return [chosen evaluateIn:scope];
}
@end
