// Blocks without ARC, and blocks as objects.
#include <Block.h>
#include <Block_private.h>

#include "overriding.h"

BOOL objc_create_block_classes_as_subclasses_of(Class superclass);

typedef int (^Counter)(void);

TEST(only_a_stack_block_is_moved) {
  Counter global = ^{
    return 1;
  };
  CHECK(Block_copy(global) == global);
  Block_release(global);

  int captured = 5;
  Counter stack = ^{
    return captured;
  };
  Counter heap = Block_copy(stack);
  CHECK(heap != stack && heap() == 5);
  CHECK(Block_copy(heap) == heap && objc_retainBlock(heap) == heap);
  CHECK_EQ(count_of(heap), 3);
  for (int i = 0; i < 3; i++) Block_release(heap);
  Block_release(stack);
  CHECK_STR(object_getClassName(stack), "_NSConcreteStackBlock");
}

TEST(captured_objects_and_blocks_are_owned) {
  Tracked* object = [Overriding new];
  object->value = 3;
  forget_calls();
  Counter inner = ^{
    return object->value;
  };
  Counter outer = Block_copy(^{
    return inner() + 1;
  });
  CHECK_EQ(retains, 1);
  objc_release(object);
  CHECK_EQ(outer(), 4);
  CHECK_EQ(take_deaths(), 0);
  Block_release(outer);
  CHECK_EQ(take_deaths(), 1);
}

static void make_counters(Counter* up, Counter* down) {
  __block int shared = 10;
  *up = Block_copy(^{
    return shared += 1;
  });
  shared += 10;
  *down = Block_copy(^{
    return shared -= 1;
  });
}

TEST(a_block_variable_is_shared_and_outlives_its_scope) {
  Counter up, down;
  make_counters(&up, &down);
  CHECK_EQ(up(), 21);
  Block_release(up);
  CHECK_EQ(down(), 20);
  Block_release(down);
}

TEST(a_block_variable_does_not_own_its_object) {
  __block id object = [Tracked new];
  Counter block = Block_copy(^{
    return (int)count_of(object);
  });
  CHECK_EQ(block(), 1);
  Block_release(block);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(large_and_overaligned_captures) {
  typedef struct {
    _Alignas(64) char bytes[320];
  } Wide;
  typedef struct {
    _Alignas(32) char bytes[32];
  } Narrow;
  Counter copies[16];
  for (int i = 0; i < 16; i++) {
    Wide wide = {.bytes[319] = 2};
    __block Narrow narrow = {.bytes[31] = 3};
    copies[i] = Block_copy(^{
      volatile uintptr_t misalignment = (uintptr_t)&wide;
      CHECK_EQ(misalignment % 64, 0);
      misalignment = (uintptr_t)&narrow;
      CHECK_EQ(misalignment % 32, 0);
      return wide.bytes[319] + narrow.bytes[31];
    });
  }
  for (int i = 0; i < 16; i++) {
    CHECK_EQ(copies[i](), 5);
    Block_release(copies[i]);
  }
}

static void check_aligned(const void* address, uintptr_t alignment) {
  const volatile uintptr_t bits = (uintptr_t)address;
  CHECK_EQ(bits % alignment, 0);
}

#define CHECK_SMALL_CAPTURES_ALIGNED_TO(alignment)     \
  for (int i = 0; i < 16; i++) {                       \
    _Alignas(alignment) char by_value = (char)i;       \
    __block _Alignas(alignment) char by_reference = 1; \
    id first = Block_copy(^{                           \
      check_aligned(&by_value, alignment);             \
    });                                                \
    id second = Block_copy(^{                          \
      check_aligned(&by_reference, alignment);         \
    });                                                \
    ((void (^)(void))objc_autorelease(first))();       \
    ((void (^)(void))objc_autorelease(second))();      \
  }

TEST(captures_that_are_aligned_beyond_their_size) {
  @autoreleasepool {
    CHECK_SMALL_CAPTURES_ALIGNED_TO(16);
    CHECK_SMALL_CAPTURES_ALIGNED_TO(32);
    CHECK_SMALL_CAPTURES_ALIGNED_TO(64);
    CHECK_SMALL_CAPTURES_ALIGNED_TO(512);
  }
}

static Counter dying_block;

static void check_block_is_dying(id self) {
  CHECK(_Block_isDeallocating(dying_block) && !_Block_tryRetain(dying_block));
}

TEST(a_dying_block_cannot_be_retained) {
  Tracked* object = new_dying_with(check_block_is_dying);
  dying_block = Block_copy(^{
    return object->value;
  });
  objc_release(object);
  CHECK(!_Block_isDeallocating(dying_block) && _Block_tryRetain(dying_block));
  Block_release(dying_block);
  CHECK_EQ(take_deaths(), 0);
  Block_release(dying_block);
  CHECK_EQ(take_deaths(), 1);
}

TEST(signatures) {
  id object = [Tracked class];
  id blocks[] = {(id) ^ {return 1.0;
}
, (id) ^ { return object ? 1.0 : 0.0; }
}
;
for (int i = 0; i < 2; i++) {
  CHECK(_Block_has_signature(blocks[i]));
  CHECK_STR(_Block_signature(blocks[i]), sizeof(id) == 8 ? "d8@?0" : "d4@?0");
  CHECK(block_getType_np(blocks[i]) == _Block_signature(blocks[i]));
}
}

TEST(blocks_take_messages_without_a_foundation) {
  Tracked* object = [Tracked new];
  @autoreleasepool {
    Counter copy = [[^{
      return object->value;
    } copy] autorelease];
    objc_release(object);
    [[copy retain] release];
    CHECK_EQ(copy() + take_deaths(), 0);
  }
  CHECK_EQ(take_deaths(), 1);
}

static id copy_block(id self, SEL selector) { return _Block_copy(self); }

TEST(a_foundation_adopts_the_block_classes) {
  CHECK(objc_create_block_classes_as_subclasses_of([BatonObject class]));
  CHECK(!objc_create_block_classes_as_subclasses_of([Tracked class]));
  Class block_class = objc_lookUpClass("_NSBlock");
  CHECK(class_addMethod(block_class, @selector(copyWithZone:), (IMP)copy_block, NULL));
  Tracked* object = [Tracked new];
  id copy = [^{
    return object->value;
  } copy];
  objc_release(object);
  CHECK([copy isKindOfClass:block_class] && [copy isKindOfClass:[BatonObject class]]);
  CHECK([^{
  } isKindOfClass:block_class]);
  objc_release_fast_np(copy);
  CHECK_EQ(take_deaths(), 1);
}
