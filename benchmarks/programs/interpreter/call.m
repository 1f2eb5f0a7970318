#include "call.h"

#include "function.h"
#include "scope.h"
#include "value.h"

@implementation Call
- (Value*)evaluateIn:(Scope*)scope {
  Function* function = (Function*)[self.callee evaluateIn:scope];
  return [function applyTo:[self.argument evaluateIn:scope]];
}
@end
