// Enumerating classes, images' names, hooks, properties and duplicates.
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "tracked.h"

@protocol Ripe
@end

@interface Fruit : Tracked <Ripe> {
 @public
  id stone;
}
@property (nonatomic) int weight;
@end
@implementation Fruit
+ (int)season {
  return 3;
}
@end

@interface FruitFly : Tracked
@end
@implementation FruitFly
@end

@interface Plum : Fruit
@end
@implementation Plum
@end

// The sum of 1 for Fruit, 2 for FruitFly, 4 for Plum, 8 for Tracked and 100 for any other.
static int enumerate(const void* image, const char* prefix, Protocol* protocol, Class ancestor) {
  __block int sum = 0;
  objc_enumerateClasses(image, prefix, protocol, ancestor, ^(Class cls, BOOL* stop) {
    sum += cls == [Fruit class]      ? 1
           : cls == [FruitFly class] ? 2
           : cls == [Plum class]     ? 4
           : cls == [Tracked class]  ? 8
                                     : 100;
  });
  return sum;
}

TEST(enumerating_classes) {
  make_subclass([Fruit class], "FruitSalad");
  CHECK_EQ(enumerate(NULL, NULL, NULL, Nil), 15);
  CHECK_EQ(enumerate(&deaths, "Fruit", NULL, Nil), 3);
  CHECK_EQ(enumerate(NULL, NULL, @protocol(Ripe), Nil), 5);
  CHECK_EQ(enumerate(NULL, NULL, NULL, [Fruit class]), 4);
  CHECK_EQ(enumerate(OBJC_DYNAMIC_CLASSES, "Fruit", @protocol(Ripe), [Tracked class]), 100);
  CHECK_EQ(enumerate(OBJC_DYNAMIC_CLASSES, NULL, NULL, Nil), 100);
  CHECK_EQ(enumerate((void*)64, NULL, NULL, Nil), 0);
  __block int visits = 0;
  objc_enumerateClasses(NULL, NULL, NULL, Nil, ^(Class cls, BOOL* stop) {
    *stop = ++visits == 2;
  });
  CHECK_EQ(visits, 2);
}

static unsigned classes_in(const char* image) {
  unsigned count = 0;
  free(objc_copyClassNamesForImage(image, &count));
  return count;
}

TEST(the_names_of_the_program) {
  CHECK_EQ(classes_in(class_getImageName([Fruit class])), 4);
  CHECK_EQ(classes_in("no such image"), 0);
#ifndef _WIN32
  Dl_info info;
  CHECK(dladdr(&deaths, &info));
  CHECK_EQ(classes_in(info.dli_fname), 4);
  CHECK_EQ(classes_in("/proc/self/exe"), 4);
  CHECK_EQ(enumerate(info.dli_fbase, NULL, NULL, Nil), 15);
  CHECK_EQ(enumerate(dlopen(NULL, RTLD_LAZY), NULL, NULL, Nil), 15);
#endif
}

static objc_hook_getClass next_class_hook;
static objc_hook_getImageName next_image_hook;

static BOOL make_missing_class(const char* name, Class* cls) {
  CHECK(!objc_lookUpClass(name));
  if (strcmp(name, "Quince") != 0) return next_class_hook(name, cls);
  *cls = make_subclass([Fruit class], name);
  return YES;
}

static BOOL name_plums_image(Class cls, const char** name) {
  if (cls != [Plum class]) return next_image_hook(cls, name);
  *name = "orchard";
  return YES;
}

TEST(hooks_call_the_ones_before_them) {
  const char* program = class_getImageName([Fruit class]);
  objc_setHook_getClass(make_missing_class, &next_class_hook);
  objc_setHook_getImageName(name_plums_image, &next_image_hook);
  CHECK(!objc_getClass("Medlar"));
  CHECK_STR(class_getName(objc_lookUpClass("Quince")), "Quince");
  CHECK_STR(class_getImageName([Plum class]), "orchard");
  CHECK_STR(class_getImageName([Fruit class]), program);
}

TEST(a_property_keeps_every_attribute_in_its_order) {
  const objc_property_attribute_t attributes[] = {
      {"V", "_x"}, {"P", ""}, {"note", "kept"}, {"T", "i"}};
  CHECK(class_addProperty([Plum class], "x", attributes, 4));
  objc_property_t property = class_getProperty([Plum class], "x");
  CHECK_STR(property_getAttributes(property), "V_x,P,\"note\"kept,Ti");
  unsigned count = 0;
  objc_property_attribute_t* list = property_copyAttributeList(property, &count);
  CHECK_EQ(count, 4);
  for (unsigned i = 0; i < count; i++) {
    CHECK_STR(list[i].name, attributes[i].name);
    char* value = property_copyAttributeValue(property, list[i].name);
    CHECK_STR(value, attributes[i].value);
    free(value);
  }
  free(list);
}

TEST(a_duplicate_is_a_sibling_with_the_same_members) {
  Class twin = objc_duplicateClass([Fruit class], "Twin", 0);
  CHECK(twin == objc_lookUpClass("Twin") && class_getSuperclass(twin) == [Tracked class]);
  CHECK(class_conformsToProtocol(twin, @protocol(Ripe)) && class_getProperty(twin, "weight"));
  CHECK_EQ([twin season], 3);
  Fruit* fruit = [twin new];
  fruit.weight = 4;
  id stone = [Tracked new];
  CHECK(object_setInstanceVariableWithStrongDefault(fruit, "stone", stone));
  CHECK(fruit->stone == stone && count_of(stone) == 2 && fruit.weight == 4);
  Fruit* copy = object_copy(fruit, 0);
  CHECK(object_getClass(copy) == twin && copy.weight == 4);
  CHECK(!objc_duplicateClass([Fruit class], "Twin", 0));
}
