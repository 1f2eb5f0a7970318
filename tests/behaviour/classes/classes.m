// Classes and their ivars.
#include <objc/hooks.h>
#include <stdlib.h>
#include <string.h>

#include "answers.h"
#include "tracked.h"

Class alias_getClass(const char* alias);

@interface Shape : Tracked {
 @public
  id owner;
  double area;
}
@end
@implementation Shape
@end

@interface Square : Shape
@end
@implementation Square
@end

TEST(the_shape_of_the_hierarchy) {
  Class cls = objc_lookUpClass("Square");
  Class meta = object_getClass(cls), root_meta = objc_getMetaClass("BatonObject");
  CHECK(cls == [Square class] && objc_getClass("Square") == cls && objc_get_class("Square") == cls);
  CHECK(objc_getRequiredClass("Square") == cls && objc_lookup_class("Square") == cls);
  CHECK(objc_getMetaClass("Square") == meta && objc_get_meta_class("Square") == meta);
  CHECK(!objc_getClass("Circle") && !objc_getMetaClass("Circle"));
  CHECK(class_isMetaClass(meta) && !class_isMetaClass(cls));
  CHECK(object_isClass(cls) && object_isClass(meta));
  CHECK_STR(class_getName(meta), "Square");
  CHECK(class_getSuperclass(cls) == [Shape class] && !class_getSuperclass([BatonObject class]));
  CHECK(class_getSuperclass(meta) == objc_getMetaClass("Shape"));
  CHECK(object_getClass(meta) == root_meta && object_getClass(root_meta) == root_meta);
  CHECK(class_getSuperclass(root_meta) == [BatonObject class]);
  class_setVersion(cls, 4);
  CHECK(class_getVersion(cls) == 4 && class_getVersion([Shape class]) == 0);
}

TEST(the_root_class) {
  Square *object = [Square new], *other = [Square new];
  CHECK(!object_isClass(object) && [object superclass] == [Square superclass]);
  CHECK_STR(object_getClassName(object), "Square");
  CHECK([object isKindOfClass:[Shape class]] && ![object isMemberOfClass:[Shape class]]);
  CHECK([Square isSubclassOfClass:[Shape class]] && ![Shape isSubclassOfClass:[Square class]]);
  CHECK([object isEqual:object] && ![object isEqual:other] && [object hash] != [other hash]);
  [object release];
  [other release];
  CHECK_EQ(take_deaths(), 2);
}

TEST(every_way_to_list_classes_agrees) {
  unsigned count = 0;
  Class* all = objc_copyClassList(&count);
  CHECK_EQ(objc_getClassList(NULL, 0), count);
  Class some[3] = {Nil, Nil, Nil};
  CHECK(objc_getClassList(some, 2) >= 2 && some[1] && !some[2]);
  unsigned visited = 0, squares = 0;
  void* state = NULL;
  for (Class cls; (cls = objc_next_class(&state)); visited++) {
    CHECK(visited < count && objc_lookUpClass(class_getName(all[visited])) == all[visited]);
    squares += (cls == [Square class]) + (all[visited] == [Square class]);
  }
  CHECK(visited == count && squares == 2);
  free(all);
}

static Class make_on_demand(const char* name) { return make_subclass([Shape class], name); }

TEST(aliases_and_the_lookup_hook) {
  CHECK(class_registerAlias_np([Square class], "Box"));
  CHECK(objc_getClass("Box") == [Square class]);
  CHECK(alias_getClass("Box") == [Square class] && !alias_getClass("Square"));
  CHECK(!class_registerAlias_np([Shape class], "Box"));
  CHECK(!class_registerAlias_np([Shape class], "Square"));
  _objc_lookup_class = make_on_demand;
  CHECK(!objc_lookUpClass("OnDemand"));
  CHECK_STR(class_getName(objc_getClass("OnDemand")), "OnDemand");
  _objc_lookup_class = NULL;
}

TEST(compiled_ivars) {
  Square* object = [Square new];
  Ivar area = class_getInstanceVariable([Square class], "area");
  CHECK_STR(ivar_getName(area), "area");
  CHECK_STR(ivar_getTypeEncoding(area), "d");
  CHECK((char*)object + ivar_getOffset(area) == (char*)&object->area);
  CHECK(!class_getInstanceVariable([Tracked class], "area"));
  CHECK(!class_getClassVariable([Shape class], "none"));
  unsigned count = 9;
  CHECK(!class_copyIvarList([Square class], &count) && count == 0);
  Ivar* list = class_copyIvarList([Shape class], &count);
  CHECK(count == 2 && list[1] == area);

  double value = 2.5;
  void* place = NULL;
  CHECK(object_setInstanceVariable(object, "area", &value) == area && object->area == 2.5);
  CHECK(object_getInstanceVariable(object, "area", &place) == area && place == &object->area);
  CHECK(!object_getInstanceVariable(object, "none", &place));

  id owner = [Tracked new];
  object_setIvar(object, list[0], owner);
  CHECK(object_getIvar(object, list[0]) == owner && count_of(owner) == 1);
  object->owner = nil;
  object_setIvarWithStrongDefault(object, list[0], owner);
  objc_release(owner);
  CHECK_EQ(take_deaths(), 0);
  object_setIvarWithStrongDefault(object, list[0], nil);
  objc_release(object);
  CHECK_EQ(take_deaths(), 2);
  free(list);
}

TEST(a_class_made_at_run_time) {
  for (int again = 0; again < 2; again++) {
    char name[] = "Made";
    Class cls = objc_allocateClassPair([Shape class], name, 8);
    name[0] = 'F';
    memcpy(object_getIndexedIvars(cls), "indexed", 8);
    CHECK(class_addIvar(cls, "flag", 1, 0, "c") && class_addIvar(cls, "wide", 32, 5, "[4d]"));
    CHECK(!class_addIvar(cls, "flag", 1, 0, "c"));
    CHECK(!class_addIvar(object_getClass(cls), "other", 1, 0, "c"));
    CHECK(!objc_lookUpClass("Made"));
    objc_registerClassPair(cls);
    CHECK(objc_lookUpClass("Made") == cls && !objc_allocateClassPair(Nil, "Made", 0));
    CHECK(!class_addIvar(cls, "late", 1, 0, "c") && !class_addIvar([Shape class], "x", 1, 0, "c"));

    id object = [cls new];
    const ptrdiff_t flag = ivar_getOffset(class_getInstanceVariable(cls, "flag"));
    const ptrdiff_t wide = ivar_getOffset(class_getInstanceVariable(cls, "wide"));
    CHECK(flag >= (ptrdiff_t)class_getInstanceSize([Shape class]) && wide > flag);
    CHECK((size_t)wide + 32 <= class_getInstanceSize(cls));
    CHECK_EQ(((uintptr_t)object + (uintptr_t)wide) % 32, 0);
    CHECK_STR(object_getIndexedIvars(cls), "indexed");
    objc_release(object);
    class_registerAlias_np(cls, "MadeAlias");
    objc_disposeClassPair(cls);
    CHECK(!objc_lookUpClass("Made") && !objc_lookUpClass("MadeAlias"));
  }
  CHECK_EQ(take_deaths(), 2);
}

TEST(a_root_class_made_at_run_time) {
  Class root = make_subclass(Nil, "MadeRoot");
  Class heir = make_subclass(root, "MadeRootHeir");
  CHECK_EQ(class_getInstanceSize(root), sizeof(Class));
  class_addMethod(root, @selector(hash), (IMP)answer_1, NULL);
  CHECK_EQ(ask(heir, @selector(hash)), 1);
  objc_disposeClassPair(heir);
  objc_disposeClassPair(root);
  CHECK(!objc_lookUpClass("MadeRoot"));
}

static Class answering_class(Class superclass, const char* name, int (*answer)(id, SEL)) {
  Class cls = make_subclass(superclass, name);
  class_addMethod(cls, sel_registerName("answer"), (IMP)answer, "i@:");
  class_addMethod(object_getClass(cls), sel_registerName("answer"), (IMP)answer, "i@:");
  return cls;
}

TEST(a_new_superclass_and_an_impostor) {
  SEL answer = sel_registerName("answer");
  Class first = answering_class([BatonObject class], "First", answer_1);
  Class second = answering_class([BatonObject class], "Second", answer_2);
  Class moved = make_subclass(first, "Moved");
  Class heir = make_subclass(moved, "MovedHeir");
  id object = [heir new];
  CHECK(ask(object, answer) == 1 && ask(heir, answer) == 1);
  CHECK(class_setSuperclass(moved, second) == first);
  CHECK(ask(object, answer) == 2 && ask(heir, answer) == 2);

  Class impostor = answering_class(second, "Impostor", answer_3);
  CHECK(class_pose_as(impostor, second) == impostor && objc_getClass("Second") == impostor);
  CHECK(ask(object, answer) == 3 && ask(heir, answer) == 3);
  objc_release(object);
}

OUTPUT_TEST(a_class_in_use_is_not_disposed_of, "keeping class Shape.*keeping class Parent") {
  objc_disposeClassPair([Shape class]);
  Class parent = make_subclass([Shape class], "Parent");
  Class child = make_subclass(parent, "Child");
  objc_disposeClassPair(parent);
  CHECK([child superclass] == objc_lookUpClass("Parent"));
}

FATAL_TEST(a_cycle_of_superclasses, "Shape would inherit from itself") {
  class_setSuperclass([Shape class], [Square class]);
}

FATAL_TEST(a_required_class_is_missing, "no class named Circle") {
  objc_getRequiredClass("Circle");
}
