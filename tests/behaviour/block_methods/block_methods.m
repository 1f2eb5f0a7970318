// Blocks as methods: arguments, results, ownership and reuse.
#include <objc/BatonObject.h>
#include <stdarg.h>
#include <stdlib.h>

#include "check.h"
#include "sending.h"

typedef struct {
  long long words[6];
} Large;

typedef struct {
  float x, y;
} Small;

@interface Host : BatonObject
@end
@implementation Host
@end

@interface Host (Added)
- (id)itself;
+ (id)theClass;
- (double)mix:(int)a b:(double)b c:(long long)c d:(float)d e:(char)e;
- (long long)many:(int)a b:(int)b c:(int)c d:(int)d e:(int)e f:(int)f g:(int)g h:(int)h i:(Large)i;
- (Large)large:(int)first rest:(Large)rest;
- (Small)small:(Small)point;
- (long double)extended:(long double)value;
- (void)fail;
@end

static void add(Class cls, const char* name, id block) {
  IMP imp = imp_implementationWithBlock(block);
  CHECK(imp);
  CHECK(class_addMethod(cls, sel_registerName(name), imp, NULL));
}

static IMP constant(int value) {
  return imp_implementationWithBlock(^(id self) {
    return value;
  });
}

static int call(IMP imp) { return ((int (*)(id, SEL))imp)(nil, NULL); }

TEST(block_gets_the_receiver) {
  id block = ^(id self) {
    return self;
  };
  add([Host class], "itself", block);
  add(object_getClass([Host class]), "theClass", block);
  Host* host = [Host new];
  CHECK([host itself] == host);
  CHECK([Host theClass] == [Host class]);
}

TEST(variadic_block) {
  IMP imp = imp_implementationWithBlock(^(id self, int count, ...) {
    va_list terms;
    va_start(terms, count);
    long sum = 0;
    while (count--) sum += va_arg(terms, long);
    va_end(terms);
    return sum;
  });
  CHECK_EQ(((long (*)(id, SEL, int, ...))imp)(nil, NULL, 4, 1L, 20L, 300L, 4000L), 4321);
  CHECK(imp_removeBlock(imp));
}

#ifdef HAS_TRAMPOLINE_TEMPLATES
TEST(integer_and_floating_arguments) {
  const double base = 1e6;
  add([Host class], "mix:b:c:d:e:", ^(id self, int a, double b, long long c, float d, char e) {
    return base + a + 10 * b + 100 * (double)c + 1000 * d + 10000 * e;
  });
  CHECK([[Host new] mix:1 b:2 c:3 d:4 e:5] == 1054321);
}

TEST(arguments_on_the_stack) {
  add([Host class], "many:b:c:d:e:f:g:h:i:",
      ^(id self, int a, int b, int c, int d, int e, int f, int g, int h, Large i) {
        const int digits[] = {a, b, c, d, e, f, g, h};
        long long number = 0;
        for (int k = 0; k < 8; k++) number = number * 10 + digits[k];
        return number * 10 + i.words[5];
      });
  const Large last = {{0, 0, 0, 0, 0, 9}};
  CHECK_EQ([[Host new] many:1 b:2 c:3 d:4 e:5 f:6 g:7 h:8 i:last], 123456789);
}

TEST(results_in_memory_and_in_registers) {
  Host* host = [Host new];
  add([Host class], "large:rest:", ^(id self, int first, Large rest) {
    CHECK(self == host);
    rest.words[0] = first;
    return rest;
  });
  add([Host class], "small:", ^(id self, Small point) {
    CHECK(self == host);
    return (Small){point.y, point.x};
  });
  add([Host class], "extended:", ^(id self, long double value) {
    CHECK(self == host);
    return value * 2;
  });
  for (int send = 0; send < 2; send++) {
    const Large large = [host large:7 rest:(Large){{0, 1, 2, 3, 4, 5}}];
    CHECK(large.words[0] == 7 && large.words[1] == 1 && large.words[5] == 5);
    const Small small = [host small:(Small){1, 2}];
    CHECK(small.x == 2 && small.y == 1);
    CHECK([host extended:1.25L] == 2.5L);
  }
}
#else
SKIPPED_TEST(other_types, "on this port a block that is a method passes only words")
#endif

TEST(exception_leaves_the_block) {
  add([Host class], "fail", ^(id self) {
    @throw self;
  });
  Host* host = [Host new];
  id caught = nil;
  @try {
    [host fail];
  } @catch (Host* exception) {
    caught = exception;
  }
  CHECK(caught == host);
}

TEST(imp_keeps_the_block_until_it_is_removed) {
  __weak id weak = nil;
  IMP imp = NULL;
  @autoreleasepool {
    id captured = [Host new];
    weak = captured;
    imp = imp_implementationWithBlock(^(id self) {
      return captured != nil ? 42 : 0;
    });
  }
  @autoreleasepool {
    CHECK(weak != nil);
    CHECK_EQ(call(imp), 42);
    int (^block)(id) = imp_getBlock(imp);
    CHECK_EQ(block(nil), 42);
  }
  CHECK(imp_removeBlock(imp));
  CHECK(weak == nil);
  CHECK(imp_getBlock(imp) == nil);
  CHECK(!imp_removeBlock(imp));
}

static IMP removed_by_dealloc;

@interface Remover : BatonObject
@end
@implementation Remover
- (void)dealloc {
  CHECK(imp_removeBlock(removed_by_dealloc));
}
@end

TEST(releasing_the_block_may_remove_another) {
  removed_by_dealloc = constant(1);
  IMP imp = NULL;
  @autoreleasepool {
    id remover = [Remover new];
    imp = imp_implementationWithBlock(^(id self) {
      return remover;
    });
  }
  CHECK(imp_removeBlock(imp));
  CHECK(imp_getBlock(removed_by_dealloc) == nil);
}

TEST(other_pointers_are_not_trampolines) {
  IMP imp = constant(1);
  const IMP others[] = {
    NULL,
    (IMP)((uintptr_t)imp + 4),
    class_getMethodImplementation([Host class], @selector(init))
  };
  for (int i = 0; i < 3; i++) CHECK(imp_getBlock(others[i]) == nil && !imp_removeBlock(others[i]));
  CHECK(imp_implementationWithBlock(nil) == NULL);
  CHECK(imp_removeBlock(imp));
}

#ifdef HAS_TRAMPOLINE_TEMPLATES
static int compare_imps(const void* left, const void* right) {
  const uintptr_t a = *(const uintptr_t*)left, b = *(const uintptr_t*)right;
  return (a > b) - (a < b);
}

TEST(thousands_are_made_and_reused) {
  enum { COUNT = 20000, STRIDE = 37 };
  static IMP first[COUNT];
  for (int i = 0; i < COUNT; i++) first[i] = constant(i);
  for (int i = 0; i < COUNT; i += STRIDE) CHECK_EQ(call(first[i]), i);
  for (int i = 0; i < COUNT; i++) CHECK(imp_removeBlock(first[i]));

  qsort(first, COUNT, sizeof(IMP), compare_imps);
  for (int i = 0; i < COUNT; i++) {
    IMP imp = constant(-i);
    CHECK(bsearch(&imp, first, COUNT, sizeof(IMP), compare_imps));
    if (i % STRIDE == 0) CHECK_EQ(call(imp), -i);
  }
}

static void make_call_and_remove(void* base) {
  enum { BATCH = 600 };
  IMP imps[BATCH];
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < BATCH; i++) imps[i] = constant(*(int*)base + i);
    for (int i = 0; i < BATCH; i++) {
      CHECK_EQ(call(imps[i]), *(int*)base + i);
      CHECK(imp_removeBlock(imps[i]));
    }
  }
}

TEST(threads_share_the_trampolines) {
  int bases[] = {1000, 2000, 3000};
  TestThread* threads[3];
  for (int i = 0; i < 3; i++) threads[i] = test_thread_start(make_call_and_remove, &bases[i]);
  for (int i = 0; i < 3; i++) test_thread_join(threads[i]);
}

#if defined(__x86_64__) || defined(__i386__)
// No emulator here enforces CET, so this looks at the code. messengers/branch_targets.m has BTI.
TEST(trampoline_starts_with_a_landing_pad) {
  const uint32_t endbr = sizeof(void*) == 8 ? 0xfa1e0ff3 : 0xfb1e0ff3;
  CHECK_EQ(*(const uint32_t*)constant(0), endbr);
}
#endif
#else
SKIPPED_TEST(thousands, "on this port only 512 blocks can be methods")
#endif

FATAL_TEST(call_after_removal, "called after imp_removeBlock") {
  IMP imp = constant(1);
  imp_removeBlock(imp);
  call(imp);
}

FATAL_TEST(object_that_is_no_block, "imp_implementationWithBlock.*Host.*not a block") {
  imp_implementationWithBlock([Host new]);
}
