#include "scope.h"

#include <stdlib.h>

#include "value.h"

@implementation Scope
+ (instancetype)scopeBinding:(char)name to:(Value*)value inside:(Scope*)outer {
  Scope* scope = [[self alloc] init];
  scope.name = name;
  scope.value = value;
  scope.outer = outer;
  return scope;
}
- (Value*)valueOf:(char)name {
  for (Scope* scope = self; scope; scope = scope.outer) {
    if (scope.name == name) return scope.value;
  }
  abort();
}
@end
