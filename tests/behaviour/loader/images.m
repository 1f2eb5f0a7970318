// A program with a library that it links, and others that it opens. The tests run in order.
#include <objc/hooks.h>
#include <stdlib.h>
#include <string.h>

#include "base_library.h"
#include "check.h"

@interface Derived : Base {
 @public
  char small;
  unsigned bits : 5;
  long double aligned;
}
@end

@implementation Derived
+ (void)load {
  note_load("Derived");
}
@end

@implementation Latecomer
+ (void)load {
  note_load("Latecomer");
}
@end

static bool lists(const char** names, const char* wanted) {
  bool found = false;
  for (const char** name = names; name && *name; name++) found |= strcmp(*name, wanted) == 0;
  free((void*)names);
  return found;
}

TEST(a_category_waits_for_its_class) {
  const char* log = take_load_log();
  CHECK(strcmp(log, "Base Derived Latecomer FromBase ") == 0 ||
        strcmp(log, "Base Latecomer Derived FromBase ") == 0);
  CHECK_EQ([Latecomer fromBase], 7);
}

TEST(ivars_slide_past_a_grown_superclass) {
  Derived* derived = [Derived new];
  [derived fill];
  derived->small = 'x';
  derived->bits = 31;
  derived->aligned = 2;
  CHECK([derived isFilled]);
  [derived fill];
  CHECK(derived->small == 'x' && derived->bits == 31 && derived->aligned == 2);
  volatile uintptr_t address = (uintptr_t)&derived->aligned;
  CHECK_EQ(address % _Alignof(long double), 0);
  CHECK((char*)(&derived->aligned + 1) <= (char*)derived + class_getInstanceSize(Derived.class));
  [derived release];
}

TEST(images_share_protocols_and_selectors) {
  CHECK(@protocol(Filled) == protocol_of_base());
  CHECK(sel_isEqual(@selector(level), selector_of_base()));
}

static int classes_announced, categories_announced;

static void count_arrival(Class cls, struct objc_category* category) {
  CHECK(objc_lookUpClass(class_getName(cls)) == cls);
  CHECK(!category || cls == [Latecomer class]);
  ++*(category ? &categories_announced : &classes_announced);
}

static void* plugin;

TEST(an_opened_library_extends_classes_in_use) {
  Latecomer* object = [Latecomer new];
  CHECK([object hash] != 99);
  CHECK(!objc_lookUpClass("Opener"));
  _objc_load_callback = count_arrival;
  plugin = open_library(PLUGIN_LIBRARY);
  _objc_load_callback = NULL;
  CHECK_EQ([object hash], 99);
  CHECK_EQ(classes_announced, 3);
  CHECK_EQ(categories_announced, 1);
  [object release];
}

TEST(superclasses_load_first_even_when_a_load_opens_a_library) {
  CHECK_STR(take_load_log(), "Opener Pending Nested opened FromPlugin ");
}

TEST(classes_know_their_images) {
  const char* base = class_getImageName([Base class]);
  const char* program = class_getImageName([Derived class]);
  CHECK(strstr(base, "base_library."));
  CHECK(strstr(program, "images."));
  CHECK_STR(class_getImageName(object_getClass([Base class])), base);
  CHECK(lists(objc_copyImageNames(NULL), base));
  CHECK(lists(objc_copyImageNames(NULL), class_getImageName(objc_lookUpClass("Nested"))));

  unsigned count;
  CHECK(lists(objc_copyClassNamesForImage(program, &count), "Latecomer"));
  CHECK_EQ(count, 2);
  CHECK(!objc_copyClassNamesForImage("no such image", &count) && count == 0);
  CHECK(!objc_copyClassNamesForImage(NULL, NULL));
  CHECK(!class_getImageName(Nil));

  Class made = objc_allocateClassPair([Base class], "Made", 0);
  objc_registerClassPair(made);
  CHECK(!class_getImageName(made));
}

TEST(a_handle_stands_for_its_library) {
  __block unsigned found = 0;
  objc_enumerateClasses(plugin, NULL, NULL, Nil, ^(Class cls, BOOL* stop) {
    CHECK(cls == objc_lookUpClass("Opener") || cls == objc_lookUpClass("Pending"));
    found++;
  });
  CHECK_EQ(found, 2);
}

TEST(opening_a_library_again_loads_nothing) {
  CHECK(close_library(plugin));
  CHECK(close_library(open_library(PLUGIN_LIBRARY)));
  CHECK_STR(take_load_log(), "");
  Base* nested = [objc_lookUpClass("Nested") new];
  CHECK_EQ([nested level], 3);
  [nested release];
}
