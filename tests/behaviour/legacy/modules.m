// What every one of the older ABIs can express. This module loads before the classes that it uses.
#include "modules.h"

#include <objc/objc-arc.h>
#include <stdlib.h>

#include "check.h"

// Here only a name; root.m has its methods.
@protocol Late;

@protocol Rich <Named, Late>
@property (copy) id title;
@optional
+ (double)scale:(float)factor;
@end

@interface Leaf (Extra) <Rich>
@end

@implementation Leaf (Extra)
@dynamic title;
+ (void)load {
  note_load("Extra");
}
+ (int)depthAbove {
  return [super depth];
}
- (int)weightAbove {
  return [super weight];
}
@end

@implementation Protocol (Asked)
- (const char*)askName {
  return protocol_getName(self);
}
@end

@interface Adopted : Root
@end

@implementation Adopted
+ (int)depth {
  return [super depth] + 1;
}
- (int)weight {
  return [super weight] + 1;
}
@end

static unsigned count_methods(Protocol* protocol, BOOL required, BOOL of_instances) {
  unsigned count;
  free(protocol_copyMethodDescriptionList(protocol, required, of_instances, &count));
  return count;
}

TEST(load_follows_inheritance_across_modules) { CHECK_STR(load_log(), "Root Middle Leaf Extra"); }

TEST(classes_are_linked_by_name) {
  Class leaf = objc_lookUpClass("Leaf");
  CHECK(leaf == [Leaf class]);
  CHECK(class_getSuperclass(leaf) == [Middle class]);
  CHECK(class_getSuperclass([Root class]) == Nil);
  CHECK(!class_isMetaClass(leaf));
  Class meta = object_getClass((id)leaf);
  CHECK(class_isMetaClass(meta));
  CHECK(class_getSuperclass(meta) == object_getClass((id)[Middle class]));
  CHECK(object_getClass((id)meta) == object_getClass((id)[Root class]));
  CHECK_STR(class_getImageName(leaf), class_getImageName([Root class]));
#ifdef __clang__  // GCC emits nothing for an alias.
  CHECK(objc_lookUpClass("Foliage") == leaf);
#endif
}

TEST(super_sends_from_classes_and_categories) {
  Leaf* leaf = [Leaf new];
  CHECK_EQ([leaf weight], 111);
  CHECK_EQ([leaf weightAbove], 11);
  CHECK_EQ([Leaf depth], 3);
  CHECK_EQ([Leaf depthAbove], 2);
  object_dispose(leaf);
}

TEST(super_sends_follow_a_new_superclass) {
  Adopted* adopted = [Adopted new];
  CHECK_EQ([adopted weight], 2);
  class_setSuperclass([Adopted class], [Stranger class]);
  CHECK_EQ([adopted weight], 501);
  CHECK_EQ([Adopted depth], 51);
  object_dispose(adopted);
}

#define CHECK_OFFSET(object, name)                                                    \
  CHECK_EQ(ivar_getOffset(class_getInstanceVariable(object_getClass(object), #name)), \
           (char*)&(object)->name - (char*)(object))

TEST(ivars_keep_the_compilers_layout) {
  Leaf* leaf = [Leaf new];
  leaf->initial = 'a';
  leaf->in_padding = 'b';
  leaf->low = 7;
  leaf->high = 2047;
  leaf->ratio = 0.5;
  leaf->count = -1;
  leaf->last = 9;
  [leaf marry:leaf];
  CHECK(leaf->initial == 'a' && leaf->in_padding == 'b' && leaf->low == 7 && leaf->high == 2047);
  CHECK(leaf->ratio == 0.5 && [leaf count] == -1 && leaf->last == 9 && [leaf mate] == leaf);
  CHECK_OFFSET(leaf, isa);
  CHECK_OFFSET(leaf, in_padding);
  CHECK_OFFSET(leaf, ratio);
  CHECK_OFFSET(leaf, last);
  // An object starts one word into its memory, so on ARM the ivars slide to align the double.
  const size_t slide = (size_t)((char*)&leaf->ratio - (char*)leaf) % _Alignof(double);
  CHECK_EQ(&leaf->in_padding - (char*)leaf, sizeof(Class) + 1 + slide);
  CHECK((char*)(&leaf->last + 1) <= (char*)leaf + class_getInstanceSize([Leaf class]));
  CHECK(object_getIvar(leaf, class_getInstanceVariable([Leaf class], "partner")) == leaf);
  object_dispose(leaf);
}

TEST(a_class_made_at_run_time_extends_an_old_one) {
  Class made = objc_allocateClassPair([Leaf class], "Made", 0);
  CHECK(class_addIvar(made, "more", 1, 0, "c"));
  objc_registerClassPair(made);
  Leaf* object = [made new];
  CHECK_EQ([object weight], 111);
  CHECK((char*)object + ivar_getOffset(class_getInstanceVariable(made, "more")) >=
        (char*)(&object->last + 1));
  object_dispose(object);
}

TEST(selectors_have_names_and_types) {
  CHECK(sel_isEqual(@selector(weight), sel_registerName("weight")));
  CHECK_STR(sel_getName(@selector(marry:)), "marry:");
  Method method = class_getInstanceMethod([Leaf class], @selector(weight));
  CHECK_EQ(method_getTypeEncoding(method)[0], 'i');
  CHECK_STR(sel_getType_np(method_getName(method)), method_getTypeEncoding(method));
  CHECK_EQ(sel_copyTypes_np("weight", NULL, 0), 1);
}

TEST(protocol_references_serve_the_whole_api) {
  Protocol* rich = @protocol(Rich);
  CHECK(objc_getProtocol("Rich") == rich);
  CHECK(protocol_isEqual(@protocol(Named), named_protocol_of_root()));
  CHECK(protocol_conformsToProtocol(rich, named_protocol_of_root()));
  CHECK(class_conformsToProtocol([Leaf class], rich));
  CHECK(!class_conformsToProtocol([Middle class], rich));
  CHECK_EQ(count_methods(named_protocol_of_root(), YES, YES), 1);
  CHECK_EQ(count_methods(named_protocol_of_root(), YES, NO), 1);
  struct objc_method_description depth =
      protocol_getMethodDescription(rich, @selector(depth), YES, NO);
  CHECK_STR(sel_getName(depth.name), "depth");
  CHECK_EQ(depth.types[0], 'i');

  unsigned count;
  Protocol** adopted = class_copyProtocolList([Leaf class], &count);
  CHECK(count == 1 && adopted[0] == rich);
  free(adopted);
#ifdef __clang__  // GCC emits neither optional methods nor properties.
  CHECK_EQ(count_methods(rich, NO, NO), 1);
  CHECK_STR(property_getAttributes(protocol_getProperty(rich, "title", YES, YES)), "T@,C");
#else
  CHECK_EQ(count_methods(rich, NO, NO), 0);
  CHECK(!protocol_getProperty(rich, "title", YES, YES));
#endif
}

TEST(a_forward_declaration_gives_way_to_the_definition) {
  CHECK_EQ(count_methods(objc_getProtocol("Late"), YES, YES), 2);
  CHECK(protocol_getMethodDescription(@protocol(Rich), @selector(late), YES, YES).name);
}

TEST(protocols_are_objects) {
  id named = named_protocol_of_root();
  CHECK(object_getClass(named) == objc_lookUpClass("Protocol"));
  CHECK_STR([named askName], "Named");
  CHECK(objc_retain(named) == named);
  objc_release(named);
  objc_release(named);
  CHECK_STR([named askName], "Named");
}

TEST(properties_have_attributes) {
#ifdef __clang__
  // The ivar is named only from gnustep-1.6 on.
  objc_property_t partner = class_getProperty([Leaf class], "partner");
  char* ivar = property_copyAttributeValue(partner, "V");
  CHECK_STR(property_getAttributes(partner),
            ivar ? "T@,N,Gmate,Smarry:,Vpartner" : "T@,N,Gmate,Smarry:");
  CHECK_STR(property_getAttributes(class_getProperty([Middle class], "count")),
            ivar ? "Ti,R,Vcount" : "Ti,R");
  free(ivar);
#else
  CHECK(!class_getProperty([Middle class], "count"));
#endif
}

TEST(string_literals_get_a_class_that_loads_later) {
  id literal = @"longer than a small string";
  CHECK(object_getClass(literal) == objc_lookUpClass("NXConstantString"));
  objc_release(literal);
  CHECK_EQ([literal length], 26);
}

TEST(exceptions_are_caught_by_class) {
  Leaf* leaf = [Leaf new];
  volatile int steps = 0;
  @try {
    @try {
      @throw leaf;
    } @catch (Stranger* wrong) {
      CHECK(!wrong);
    } @finally {
      steps += 1;
    }
  } @catch (Middle* right) {
    CHECK(right == leaf);
    steps += 10;
  }
  CHECK_EQ(steps, 11);
  object_dispose(leaf);
}

TEST(messages_to_nil_give_zero) {
  Leaf* volatile nobody = nil;
  CHECK_EQ([nobody weight], 0);
}
