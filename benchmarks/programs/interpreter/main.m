// Walks the syntax tree of a small functional language, with boxed values and linked scopes.
#include "../program.h"
#include "binary.h"
#include "call.h"
#include "conditional.h"
#include "function.h"
#include "literal.h"
#include "scope.h"
#include "value.h"
#include "variable.h"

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
