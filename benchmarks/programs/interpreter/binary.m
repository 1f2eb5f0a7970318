#include "binary.h"

#include "scope.h"
#include "value.h"

@implementation Binary
- (Value*)evaluateIn:(Scope*)scope {
  int64_t left = [self.left evaluateIn:scope].integer;
  int64_t right = [self.right evaluateIn:scope].integer;
  switch (self.operation) {
    case '+':
      return [Value valueWithInteger:left + right];
    case '-':
      return [Value valueWithInteger:left - right];
    case '*':
      return [Value valueWithInteger:left * right];
    default:
      return [Value valueWithInteger:left < right];
  }
}
@end
