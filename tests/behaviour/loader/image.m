// What one image brings, written in the reverse of the order in which it must load.
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <stdlib.h>

#include "check.h"
#include "load_log.h"

@protocol Counted
- (int)count;
@end

@protocol Sorted <Counted>
@optional
+ (BatonObject*)order;
@property (readonly) int rank;
@end

@interface Top : BatonObject
- (int)count;
@end
@interface Silent : Top
@end
@interface Bottom : Silent
@end
@interface Bottom (Sorting) <Sorted>
@property (class, readonly) int shared;
@end
@interface Busy : BatonObject
@end
@interface Measurer : BatonObject
- (double)count;
@end

@compatibility_alias Lowest Bottom;

@implementation Bottom (Sorting)
+ (void)load {
  append_to_log("Sorting");
}
+ (int)shared {
  return 3;
}
- (int)count {
  return [super count] + 20;
}
@end

@implementation Bottom
+ (void)load {
  append_to_log("Bottom");
}
@end

@implementation Silent
@end

static int count_seen_by_load;
static int initializations;

@implementation Top
+ (void)load {
  append_to_log("Top");
  Bottom* bottom = [Bottom new];
  count_seen_by_load = [bottom count];
  [bottom release];
}
- (int)count {
  return 1;
}
@end

@implementation Measurer
+ (void)load {
}
+ (void)initialize {
  initializations++;
}
- (double)count {
  return 0.5;
}
@end

static int answer(id self, SEL selector) { return 42; }

@implementation Busy
+ (void)load {
  Class made = objc_allocateClassPair(self, "MadeInLoad", 0);
  class_addMethod(made, sel_registerName("answer"), (IMP)(void (*)(void))answer, "i@:");
  class_addProtocol(made, @protocol(Sorted));
  objc_registerClassPair(made);
  @autoreleasepool {
    [[made new] autorelease];
  }
}
@end

@interface NSConstantString : BatonObject {
 @public
  uint32_t flags, length, size, hash;
  const char* text;
}
@end

@implementation NSConstantString
@end

TEST(load_goes_down_the_tree_and_is_not_inherited) { CHECK_STR(load_log, "Top Bottom Sorting "); }

TEST(load_finds_the_whole_image_in_place) { CHECK_EQ(count_seen_by_load, 21); }

TEST(load_does_not_bring_on_initialize) {
  CHECK_EQ(initializations, 0);
  [Measurer class];
  CHECK_EQ(initializations, 1);
}

TEST(load_may_use_the_runtime) {
  Class made = objc_lookUpClass("MadeInLoad");
  CHECK(class_getSuperclass(made) == [Busy class]);
  CHECK(class_respondsToSelector(made, sel_registerName("answer")));
  CHECK([made conformsToProtocol:@protocol(Counted)]);
}

TEST(classes_and_aliases_are_found_by_name) {
  CHECK(objc_lookUpClass("Bottom") == [Bottom class]);
  CHECK(objc_lookUpClass("Lowest") == [Bottom class]);
  CHECK(class_getSuperclass(objc_lookUpClass("Silent")) == [Top class]);
}

TEST(a_category_brings_protocols_and_properties) {
  CHECK([Bottom conformsToProtocol:@protocol(Counted)]);
  CHECK(![Silent conformsToProtocol:@protocol(Counted)]);
  CHECK(class_getProperty(object_getClass([Bottom class]), "shared"));
  CHECK_EQ(Bottom.shared, 3);
}

TEST(protocols_are_registered_objects) {
  Protocol* sorted = @protocol(Sorted);
  CHECK(objc_getProtocol("Sorted") == sorted);
  CHECK_STR(object_getClassName((id)sorted), "Protocol");
  CHECK(protocol_getMethodDescription(sorted, @selector(order), NO, NO).name);
  CHECK(protocol_getProperty(sorted, "rank", NO, YES));
}

TEST(one_name_may_have_two_signatures) {
  SEL whole = method_getName(class_getInstanceMethod([Top class], @selector(count)));
  SEL real = method_getName(class_getInstanceMethod([Measurer class], @selector(count)));
  CHECK(sel_getType_np(whole)[0] == 'i' && sel_getType_np(real)[0] == 'd');
  CHECK(!sel_isEqual(whole, real));
  CHECK(sel_isEqual(whole, @selector(count)) && sel_isEqual(real, @selector(count)));
}

TEST(string_literals_are_immortal) {
  NSConstantString* literal = (id) @"longer than a small string";
  CHECK(object_getClass(literal) == [NSConstantString class]);
  objc_release(literal);
  objc_release(literal);
  CHECK_STR(literal->text, "longer than a small string");
  CHECK([literal isKindOfClass:[BatonObject class]]);
}

TEST(the_class_of_literals_can_have_an_instance_on_the_heap) {
  static char key;
  id instance = class_createInstance([NSConstantString class], 0);
  CHECK(object_getClass(instance) == [NSConstantString class]);
  objc_setAssociatedObject(instance, &key, instance, OBJC_ASSOCIATION_ASSIGN);
  object_dispose(instance);
  id successor = class_createInstance([NSConstantString class], 0);
  CHECK(!objc_getAssociatedObject(successor, &key));
  object_dispose(successor);
}

// The version, then the start and end of eight sections.
struct Sections {
  uint64_t version;
  void* bounds[8][2];
};
OBJC_PUBLIC void __objc_load(struct Sections* sections);

FATAL_TEST(unknown_image_version, "image.* has Objective-C metadata of the unknown ABI version 3") {
  static struct Sections sections = {.version = 3};
  __objc_load(&sections);
}

FATAL_TEST(unknown_protocol_version, "protocol Odd has the unknown ABI version 9") {
  static const void* protocol[11] = {(void*)9, "Odd"};
  static struct Sections sections = {.bounds[4] = {protocol, protocol + 11}};
  __objc_load(&sections);
}
