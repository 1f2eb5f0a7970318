// Making and destroying instances, and the messages that may be skipped on the way.
#include <stdlib.h>
#include <string.h>

#include "tracked.h"

#ifdef __linux__
#include <malloc.h>
#endif

id objc_alloc(Class cls);
id objc_allocWithZone(Class cls);
id objc_alloc_init(Class cls);

static int allocs, inits;

// As Foundation's root class, but it notices when it is not skipped.
__attribute__((objc_root_class))
@interface Marked {
  Class isa;
}
@end

@implementation Marked
+ (void)_TrivialAllocInit {
}
+ (id)alloc {
  allocs++;
  return class_createInstance(self, 0);
}
+ (id)allocWithZone:(void*)zone {
  allocs++;
  return class_createInstance(self, 0);
}
- (id)init {
  inits++;
  return self;
}
@end

static id counted_alloc(Class self, SEL selector) {
  allocs++;
  return class_createInstance(self, 0);
}
static id counted_init(id self, SEL selector) {
  inits++;
  return self;
}
static id alloc_own_init(Class self, SEL selector) {
  return class_createInstance(objc_lookUpClass("OwnInit"), 0);
}
static id give_nil(id self, SEL selector) { return nil; }

static void check_messages(Class cls, int expected_allocs, int expected_inits) {
  for (int cached = 0; cached < 2; cached++) {
    allocs = inits = 0;
    id object = objc_alloc_init(cls);
    CHECK(object);
    CHECK_EQ(allocs, expected_allocs);
    CHECK_EQ(inits, expected_inits);
    objc_release(object);
  }
}

static Class marked_subclass(const char* name) {
  Class cls = make_subclass(objc_lookUpClass("Marked"), name);
  check_messages(cls, 0, 0);
  return cls;
}

TEST(trivial_alloc_and_init_are_judged_separately) {
  Class own_init = marked_subclass("OwnInit");
  class_addMethod(own_init, @selector(init), (IMP)counted_init, NULL);
  check_messages(own_init, 0, 1);

  Class own_alloc = marked_subclass("OwnAlloc");
  Class heir = make_subclass(own_alloc, "OwnAllocHeir");
  check_messages(heir, 0, 0);
  class_addMethod(object_getClass(own_alloc), @selector(alloc), (IMP)counted_alloc, NULL);
  check_messages(heir, 1, 0);

  Class own_zone = marked_subclass("OwnZone");
  class_addMethod(object_getClass(own_zone), @selector(allocWithZone:), (IMP)counted_alloc, NULL);
  check_messages(own_zone, 1, 0);
  allocs = 0;
  objc_release(objc_allocWithZone(own_zone));
  CHECK_EQ(allocs, 1);

  Class cluster = marked_subclass("Cluster");
  class_addMethod(object_getClass(cluster), @selector(alloc), (IMP)alloc_own_init, NULL);
  check_messages(cluster, 0, 1);
  check_messages(objc_lookUpClass("Marked"), 0, 0);
}

static void note_initialize(Class self, SEL selector) { class_setVersion(self, 7); }

TEST(a_skipped_alloc_still_initializes_the_class) {
  Class cls = make_subclass([Tracked class], "Lazy");
  class_addMethod(object_getClass(cls), @selector(initialize), (IMP)note_initialize, NULL);
  objc_release(objc_alloc(cls));
  CHECK_EQ(class_getVersion(cls), 7);
  CHECK_EQ(take_deaths(), 1);
}

TEST(nil_from_alloc_stays_nil) {
  Class cls = make_subclass([Tracked class], "Exhausted");
  class_addMethod(object_getClass(cls), @selector(allocWithZone:), (IMP)give_nil, NULL);
  CHECK([[cls alloc] init] == nil && [cls new] == nil && objc_alloc_init(cls) == nil);
  CHECK(objc_alloc(Nil) == nil && objc_allocWithZone(Nil) == nil && objc_alloc_init(Nil) == nil);
}

TEST(instances_of_every_size_are_zeroed_malloc_blocks) {
  const size_t size = class_getInstanceSize([Tracked class]);
  for (size_t i = 0; i < 1200; i++) {
    const size_t extra = i / 2;
    Tracked* object = class_createInstance([Tracked class], extra);
    unsigned char* bytes = object_getIndexedIvars(object);
    CHECK(bytes == (unsigned char*)object + size);
    CHECK_EQ(object->value, 0);
    for (size_t j = 0; j < extra; j++) CHECK_EQ(bytes[j], 0);
#ifdef __linux__  // Only there does Foundation ask.
    CHECK(malloc_usable_size((void**)object - 1) >= sizeof(void*) + size + extra);
#endif
    memset(bytes, 0xff, extra);
    object->value = -1;
    objc_release(object);
  }
  CHECK_EQ(take_deaths(), 1200);
  CHECK(class_createInstance([Tracked class], SIZE_MAX) == nil);
  CHECK(class_createInstance([Tracked class], SIZE_MAX - size) == nil);
}

TEST(disposal_does_not_take_the_size_from_the_class) {
  Class big = objc_allocateClassPair([BatonObject class], "Big", 0);
  CHECK(class_addIvar(big, "bytes", 200, 0, "[200c]"));
  objc_registerClassPair(big);
  id small = [BatonObject new];
  object_setClass(small, big);
  CHECK(object_dispose(small) == nil);
  id fresh = [big new];
  CHECK(fresh != small);
  objc_release(fresh);
}

TEST(setting_a_class_touches_no_header_and_trusts_no_isa) {
  uintptr_t memory[] = {0x1234, 0xdeadbee0, 0, 0, 0};
  object_setClass((id)&memory[1], [Tracked class]);
  CHECK([(id)&memory[1] class] == [Tracked class]);
  CHECK_EQ(memory[0], 0x1234);
}

static void destruct_in_place(id self, SEL selector) {
  CHECK(objc_destructInstance(self) == self);
  inits++;
}

TEST(an_instance_in_the_callers_memory) {
  Class cls = make_subclass([Tracked class], "Placed");
  class_addMethod(cls, @selector(dealloc), (IMP)destruct_in_place, NULL);
  uintptr_t memory[8] = {0x1234};
  for (int round = 0; round < 2; round++) {
    id object = objc_constructInstance(cls, &memory[1]);
    CHECK(object == (id)&memory[1] && [object class] == cls);
    id weak;
    objc_initWeak(&weak, object);
    id value = [Tracked new];
    objc_setAssociatedObject(object, memory, value, OBJC_ASSOCIATION_RETAIN);
    objc_release(value);
    @autoreleasepool {
      CHECK_EQ(count_of(objc_retainAutorelease(object)), 2);
      CHECK(peek_weak(&weak) == object);
    }
    inits = 0;
    objc_release(object);
    CHECK_EQ(inits, 1);
    CHECK_EQ(take_deaths(), 1);
    CHECK(peek_weak(&weak) == nil);
    CHECK_EQ(memory[0], 0x1234);
    objc_destroyWeak(&weak);
  }
}

TEST(a_placed_instance_from_malloc_is_freed_and_may_change_class) {
  Class cls = make_subclass([Tracked class], "PlacedOnHeap");
  id object = objc_constructInstance(cls, calloc(1, class_getInstanceSize(cls)));
  object_setClass(object, make_subclass(cls, "PlacedAndChanged"));
  CHECK_EQ(count_of(objc_retain(object)), 2);
  objc_release(object);
  objc_release(object);
  objc_release([cls new]);
  CHECK_EQ(take_deaths(), 2);
}

TEST(a_copy_has_its_own_count) {
  Tracked* original = class_createInstance([Tracked class], 8);
  original->value = 5;
  memcpy(object_getIndexedIvars(original), "indexed", 8);
  objc_retain(original);
  Tracked* copy = object_copy(original, class_getInstanceSize([Tracked class]) + 8);
  CHECK(copy != original && copy->value == 5 && count_of(copy) == 1);
  CHECK_STR(object_getIndexedIvars(copy), "indexed");
  objc_release(copy);
  objc_release(original);
  objc_release(original);
  CHECK_EQ(take_deaths(), 2);
}

typedef struct {
  _Alignas(64) char bytes[64];
} Line;

@interface Aligned : Tracked {
 @public
  char before;
  Line line;
  unsigned bit : 1, bits : 9;
}
@end
@implementation Aligned
@end

TEST(an_overaligned_ivar_is_aligned_in_every_instance) {
  Class classes[] = {[Aligned class], make_subclass([Aligned class], "AlignedHeir")};
  for (size_t i = 0; i < 64; i++) {
    Aligned* object = class_createInstance(classes[i % 2], i * 8);
    volatile uintptr_t address = (uintptr_t)&object->line;
    CHECK_EQ(address % 64, 0);
    object->bits = 511;
    CHECK(!object->bit && !object->before && !object->line.bytes[63]);
    objc_release(object);
  }
  CHECK_EQ(take_deaths(), 64);
}
