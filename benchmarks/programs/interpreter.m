// Walks the syntax tree of a small functional language, with boxed values and linked scopes.
#include "../root.h"
#include "program.h"

@class Scope;

@interface Value : BenchObject
@property (nonatomic) int64_t integer;
@end

@implementation Value
+ (instancetype)valueWithInteger:(int64_t)integer {
  Value* value = [[self alloc] init];
  value.integer = integer;
  return value;
}
- (BOOL)isTrue {
  return self.integer != 0;
}
@end

@interface Scope : BenchObject
@property (nonatomic) char name;
@property (nonatomic, strong) Value* value;
@property (nonatomic, strong) Scope* outer;
@end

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

@protocol Expression
- (Value*)evaluateIn:(Scope*)scope;
@end
typedef id<Expression> Expression;

@interface Literal : BenchObject <Expression>
@property (nonatomic, strong) Value* constant;
@end

@implementation Literal
- (Value*)evaluateIn:(Scope*)scope {
  (void)scope;
  return self.constant;
}
@end

@interface Variable : BenchObject <Expression>
@property (nonatomic) char symbol;
@end

@implementation Variable
- (Value*)evaluateIn:(Scope*)scope {
  return [scope valueOf:self.symbol];
}
@end

@interface Binary : BenchObject <Expression>
@property (nonatomic) char operation;
@property (nonatomic, strong) Expression left;
@property (nonatomic, strong) Expression right;
@end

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

@interface Conditional : BenchObject <Expression>
@property (nonatomic, strong) Expression condition;
@property (nonatomic, strong) Expression consequent;
@property (nonatomic, strong) Expression alternative;
@end

@implementation Conditional
- (Value*)evaluateIn:(Scope*)scope {
  Expression chosen =
      [[self.condition evaluateIn:scope] isTrue] ? self.consequent : self.alternative;
  return [chosen evaluateIn:scope];
}
@end

@interface Function : Value
@property (nonatomic) char parameter;
@property (nonatomic, strong) Expression body;
@property (nonatomic, weak) Scope* globals;
@end

@implementation Function
- (Value*)applyTo:(Value*)argument {
  return [self.body evaluateIn:[Scope scopeBinding:self.parameter to:argument inside:self.globals]];
}
@end

@interface Call : BenchObject <Expression>
@property (nonatomic, strong) Expression callee;
@property (nonatomic, strong) Expression argument;
@end

@implementation Call
- (Value*)evaluateIn:(Scope*)scope {
  Function* function = (Function*)[self.callee evaluateIn:scope];
  return [function applyTo:[self.argument evaluateIn:scope]];
}
@end

// Reads prefix notation with one character for each token; `?` is a conditional and `!` a call.
static Expression parse(const char** text) {
  char token = *(*text)++;
  if (token >= '0' && token <= '9') {
    Literal* literal = [[Literal alloc] init];
    literal.constant = [Value valueWithInteger:token - '0'];
    return literal;
  }
  if (token >= 'a' && token <= 'z') {
    Variable* variable = [[Variable alloc] init];
    variable.symbol = token;
    return variable;
  }
  if (token == '?') {
    Conditional* conditional = [[Conditional alloc] init];
    conditional.condition = parse(text);
    conditional.consequent = parse(text);
    conditional.alternative = parse(text);
    return conditional;
  }
  if (token == '!') {
    Call* call = [[Call alloc] init];
    call.callee = parse(text);
    call.argument = parse(text);
    return call;
  }
  Binary* binary = [[Binary alloc] init];
  binary.operation = token;
  binary.left = parse(text);
  binary.right = parse(text);
  return binary;
}

static Function* define(const char* text) {
  Function* function = [[Function alloc] init];
  function.parameter = (char)'n';
  function.body = parse(&text);
  return function;
}

static uint64_t fibonacci(uint64_t n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(void) {
  Function* recursion = define("?<n2n+!f-n1!f-n2");
  Function* squares = define("?n+*nn!s-n10");
  Scope* globals = [Scope scopeBinding:'f'
                                    to:recursion
                                inside:[Scope scopeBinding:'s' to:squares inside:nil]];
  recursion.globals = globals;
  squares.globals = globals;
  for (uint64_t n = 1; n <= 22; ++n) {
    @autoreleasepool {
      Function* function = (Function*)[globals valueOf:'f'];
      expect_equal("a Fibonacci number",
                   (uint64_t)[function applyTo:[Value valueWithInteger:(int64_t)n]].integer,
                   fibonacci(n));
    }
  }
  for (uint64_t n = 1; n <= 200; ++n) {
    @autoreleasepool {
      Function* function = (Function*)[globals valueOf:'s'];
      expect_equal("a sum of squares",
                   (uint64_t)[function applyTo:[Value valueWithInteger:(int64_t)n]].integer,
                   n * (n + 1) * (2 * n + 1) / 6);
    }
  }
  return 0;
}
