// Blocks as methods, as far as the port without assembly has them.
#include <objc/runtime.h>

#include "check.h"
#include "sending.h"

TEST(six_integers_and_pointers_reach_the_block) {
  IMP imp = imp_implementationWithBlock(
      ^(id self, signed char a, unsigned short b, int c, long d, const char* e, bool f) {
        CHECK(self == nil && a == -1 && b == 0xfffe && c == -3 && d == -4 && *e == '5' && f);
        return 0x123456789abcdefLL;
      });
  long long (*call)(id, SEL, signed char, unsigned short, int, long, const char*, bool) =
      (void*)imp;
  CHECK_EQ(call(nil, NULL, -1, 0xfffe, -3, -4, "5", true), 0x123456789abcdef);
  CHECK(imp_removeBlock(imp));
}

#ifndef HAS_TRAMPOLINE_TEMPLATES
static IMP constant(int value) {
  return imp_implementationWithBlock(^(id self) {
    return value;
  });
}

OUTPUT_TEST(the_stock_runs_out_and_is_reused, "at most 512 blocks can be methods") {
  enum { STOCK = 512 };
  IMP imps[STOCK];
  for (int i = 0; i < STOCK; i++) imps[i] = constant(i);
  for (int i = 0; i < STOCK; i++) CHECK_EQ(((int (*)(id, SEL))imps[i])(nil, NULL), i);
  CHECK(!constant(0));
  CHECK(imp_removeBlock(imps[100]));
  CHECK(constant(-1) == imps[100]);
  CHECK_EQ(((int (*)(id, SEL))imps[100])(nil, NULL), -1);
}
#endif
