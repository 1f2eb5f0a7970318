#include "variable.h"

#include "scope.h"
#include "value.h"

@implementation Variable
- (Value*)evaluateIn:(Scope*)scope {
  return [scope valueOf:self.symbol];
}
@end
