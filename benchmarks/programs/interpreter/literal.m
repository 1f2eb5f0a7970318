#include "literal.h"

#include "scope.h"
#include "value.h"

@implementation Literal
- (Value*)evaluateIn:(Scope*)scope {
  (void)scope;
  return self.constant;
}
@end
