// Protocols and declared properties.
#include <stdlib.h>
#include <string.h>

#include "tracked.h"

@protocol Named
- (int)name;
+ (int)family;
@property (readonly) int required;
@property (class, readonly) int shared;
@optional
- (void)rename:(Tracked*)name;
@property (readonly) int optional;
@end

@protocol Titled <Named>
- (int)title;
@end

@protocol Extra
@end

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"

@interface Book : Tracked <Titled>
@property (nonatomic, copy) id text;
@end
@implementation Book
@end

@interface Novel : Book
@end
@implementation Novel
@end

@interface Novel (Extra) <Extra>
@property (readonly) int pages;
@end
@implementation Novel (Extra)
@end

TEST(conformance_is_inherited_both_ways) {
  CHECK(objc_getProtocol("Titled") == @protocol(Titled) && !objc_getProtocol("Unknown"));
  CHECK_STR(protocol_getName(@protocol(Titled)), "Titled");
  CHECK_STR(object_getClassName((id) @protocol(Titled)), "Protocol");
  CHECK(protocol_conformsToProtocol(@protocol(Titled), @protocol(Named)));
  CHECK(!protocol_conformsToProtocol(@protocol(Named), @protocol(Titled)));
  CHECK(protocol_isEqual(@protocol(Named), objc_getProtocol("Named")));
  CHECK(!protocol_isEqual(@protocol(Named), @protocol(Titled)));
  CHECK([Novel conformsToProtocol:@protocol(Named)] && [Novel conformsToProtocol:@protocol(Extra)]);
  CHECK(!class_conformsToProtocol([Book class], @protocol(Extra)));

  unsigned count = 0;
  Protocol** list = class_copyProtocolList([Novel class], &count);
  CHECK(count == 1 && list[0] == @protocol(Extra));
  free(list);
  list = protocol_copyProtocolList(@protocol(Titled), &count);
  CHECK(count == 1 && list[0] == @protocol(Named));
  free(list);
  list = objc_copyProtocolList(&count);
  int found = 0;
  while (count-- > 0) found += list[count] == @protocol(Named);
  CHECK_EQ(found, 1);
  free(list);
}

TEST(a_protocol_is_an_object_that_never_dies) {
  id protocol = (id) @protocol(Named), weak;
  objc_initWeak(&weak, protocol);
  @autoreleasepool {
    objc_retainAutorelease(protocol);
    objc_release(protocol);
  }
  CHECK(peek_weak(&weak) == protocol);
  CHECK_EQ(count_of(protocol), SIZE_MAX);
  objc_destroyWeak(&weak);
}

TEST(the_members_of_a_protocol) {
  Protocol *named = @protocol(Named), *titled = @protocol(Titled);
  CHECK(protocol_getMethodDescription(titled, @selector(name), YES, YES).types[0] == 'i');
  CHECK(protocol_getMethodDescription(titled, @selector(family), YES, NO).name);
  CHECK(!protocol_getMethodDescription(titled, @selector(family), YES, YES).name);
  CHECK(!protocol_getMethodDescription(named, @selector(rename:), YES, YES).name);
  CHECK(!strchr(protocol_getMethodDescription(named, @selector(rename:), NO, YES).types, '"'));
  CHECK(strstr(_protocol_getMethodTypeEncoding(named, @selector(rename:), NO, YES), "\"Tracked\""));

  unsigned count = 0;
  struct objc_method_description* methods =
      protocol_copyMethodDescriptionList(titled, YES, YES, &count);
  CHECK(count == 1 && sel_isEqual(methods[0].name, @selector(title)));
  free(methods);

  CHECK(protocol_getProperty(titled, "required", YES, YES));
  CHECK(protocol_getProperty(titled, "shared", YES, NO));
  CHECK(!protocol_getProperty(titled, "optional", YES, YES));
  objc_property_t* properties = protocol_copyPropertyList(named, &count);
  CHECK_EQ(count, 1);
  CHECK_STR(property_getName(properties[0]), "required");
  free(properties);
  properties = protocol_copyPropertyList2(named, &count, NO, YES);
  CHECK_EQ(count, 1);
  CHECK_STR(property_getName(properties[0]), "optional");
  free(properties);
}

static const objc_property_attribute_t attributes[] = {{"T", "i"}, {"N", ""}};

TEST(a_protocol_made_at_run_time) {
  CHECK(!objc_allocateProtocol("Named"));
  Protocol* made = objc_allocateProtocol("Made");
  protocol_addProtocol(made, @protocol(Extra));
  protocol_addMethodDescription(made, @selector(name), "d@:", YES, YES);
  protocol_addMethodDescription(made, @selector(title), "f@:", YES, YES);
  protocol_addProperty(made, "size", attributes, 2, YES, YES);
  CHECK(!objc_getProtocol("Made"));
  objc_registerProtocol(made);
  CHECK(objc_getProtocol("Made") == made);
  CHECK_EQ(count_of((id)made), SIZE_MAX);
  CHECK_STR(protocol_getMethodDescription(made, @selector(name), YES, YES).types, "d@:");
  CHECK_STR(property_getAttributes(protocol_getProperty(made, "size", YES, YES)), "Ti,N");

  CHECK(class_addProtocol([Book class], made) && !class_addProtocol([Book class], made));
  CHECK([Book conformsToProtocol:@protocol(Extra)] && [Novel conformsToProtocol:made]);
  CHECK(![Tracked conformsToProtocol:made]);
}

TEST(registering_keeps_the_members_and_their_order) {
  Protocol* made = objc_allocateProtocol("Ordered");
  protocol_addProtocol(made, @protocol(Named));
  protocol_addProtocol(made, @protocol(Extra));
  const char* names[] = {"", "a", "ab", "abc"};
  for (int i = 0; i < 4; i++) protocol_addProperty(made, names[i], attributes, 2, YES, YES);
  objc_property_t early = protocol_getProperty(made, "ab", YES, YES);
  objc_registerProtocol(made);
  CHECK_STR(property_getName(early), "ab");

  unsigned count = 0;
  objc_property_t* properties = protocol_copyPropertyList(made, &count);
  CHECK(count == 4 && !properties[4]);
  for (int i = 0; i < 4; i++) {
    CHECK_STR(property_getName(properties[3 - i]), names[i]);
    CHECK(protocol_getProperty(made, names[i], YES, YES) == properties[3 - i]);
  }
  free(properties);
  Protocol** list = protocol_copyProtocolList(made, &count);
  CHECK(count == 2 && list[0] == @protocol(Extra) && list[1] == @protocol(Named) && !list[2]);
  free(list);
}

TEST(a_protocol_added_twice_is_listed_once) {
  Protocol* made = objc_allocateProtocol("Repeating");
  protocol_addProtocol(made, @protocol(Extra));
  protocol_addProtocol(made, @protocol(Named));
  protocol_addProtocol(made, @protocol(Extra));
  objc_registerProtocol(made);
  unsigned count = 0;
  Protocol** list = protocol_copyProtocolList(made, &count);
  CHECK(count == 2 && list[0] == @protocol(Extra) && list[1] == @protocol(Named) && !list[2]);
  free(list);
}

OUTPUT_TEST(a_registered_protocol_stays_as_it_is, "Named is registered and cannot be changed") {
  protocol_addProtocol(@protocol(Named), @protocol(Extra));
  CHECK(!protocol_conformsToProtocol(@protocol(Named), @protocol(Extra)));
}

TEST(the_properties_of_a_class) {
  CHECK_STR(property_getAttributes(class_getProperty([Novel class], "text")), "T@,C,N,V_text");
  CHECK(!class_getProperty([Book class], "pages"));
  CHECK(!class_getProperty(object_getClass([Book class]), "text"));
  unsigned count = 0;
  objc_property_t* list = class_copyPropertyList([Novel class], &count);
  CHECK(count == 1 && list[0] == class_getProperty([Novel class], "pages"));
  free(list);

  CHECK(class_addProperty([Book class], "size", attributes, 2));
  CHECK(!class_addProperty([Book class], "size", attributes, 1));
  class_replaceProperty([Novel class], "size", attributes, 1);
  CHECK_STR(property_getAttributes(class_getProperty([Novel class], "size")), "Ti");
  CHECK_STR(property_getAttributes(class_getProperty([Book class], "size")), "Ti,N");
  class_replaceProperty([Book class], "size", attributes, 1);
  CHECK_STR(property_getAttributes(class_getProperty([Book class], "size")), "Ti");
}
