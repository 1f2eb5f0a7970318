// Finding, describing and making classes.
#include "shapes.h"
#include "specimens.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

Class alias_getClass(const char* name);

#define BY_NAME(function, expected) \
  CASE(#function, "hit", CLASSES | COMPILED, (id)function(it->name) == (id)(expected))

BY_NAME(objc_getClass, it->cls)
BY_NAME(objc_lookUpClass, it->cls)
BY_NAME(objc_getRequiredClass, it->cls)
BY_NAME(objc_get_class, it->cls)
BY_NAME(objc_lookup_class, it->cls)
BY_NAME(objc_getMetaClass, *(Class*)it->cls)
BY_NAME(objc_get_meta_class, *(Class*)it->cls)
CASE("objc_getClass", "miss", CLASSES, !objc_getClass(it->new_name))
CASE("objc_lookUpClass", "miss", CLASSES, !objc_lookUpClass(it->new_name))
GIVEN("alias_getClass", "hit", CLASSES, class_registerAlias_np(it->cls, it->new_name),
      alias_getClass(it->new_name) == it->cls)

static size_t count_by_enumerating(void) {
  size_t count = 0;
  for (void* state = NULL; objc_next_class(&state);) ++count;
  return count;
}

// These cost as much as there are classes, so the classes are not the subjects.
static bool lists_classes(void) {
  Class classes[128];
  return objc_getClassList(classes, 128) >= 128 && classes[127] != Nil;
}

CASE("objc_getClassList", "count", SUBCLASSES, objc_getClassList(NULL, 0) > (int)(64 * it->size))
CASE("objc_getClassList", "fill", SUBCLASSES, lists_classes())
CASE("objc_copyClassList", "", SUBCLASSES, freed(objc_copyClassList(&(unsigned){0})))
CASE("objc_next_class", "all", SUBCLASSES, count_by_enumerating() > 64 * it->size)
CASE("class_getImageName", "", COMPILED, class_getImageName(it->cls))

CASE("class_getName", "", CLASSES | COMPILED, class_getName(it->cls)[0] == it->name[0])
CASE("class_getSuperclass", "", DEPTH | COMPILED, class_getSuperclass(it->cls))
CASE("class_isMetaClass", "", PLAIN, !class_isMetaClass(it->cls))
CASE("class_getInstanceSize", "", IVARS | COMPILED,
     class_getInstanceSize(it->cls) > it->size * sizeof(id))
CASE("class_setVersion+class_getVersion", "", CLASSES,
     DO(class_setVersion(it->cls, 7)) && class_getVersion(it->cls) == 7)

static Class registered_subclass(Subject* it) {
  Class cls = objc_allocateClassPair(it->cls, it->new_name, 0);
  objc_registerClassPair(cls);
  return cls;
}

STAGED("objc_allocateClassPair+objc_registerClassPair", "", CLASSES | DEPTH | METHODS | ONCE, true,
       it->slot = registered_subclass(it), objc_getClass(it->new_name) == it->slot)
STAGED("objc_disposeClassPair", "", CLASSES | METHODS | ONCE, it->slot = registered_subclass(it),
       DO(objc_disposeClassPair(it->slot)), !objc_lookUpClass(it->new_name))
STAGED("class_setSuperclass", "", CLASSES | SUBCLASSES | ONCE,
       (it->slot = objc_allocateClassPair([Specimen class], it -> new_name, 0)) &&
           DO(objc_registerClassPair(it->slot)),
       class_setSuperclass(it->cls, it->slot), class_getSuperclass(it->cls) == it->slot)

static bool adds_ivars(Class cls, size_t count) {
  bool added = true;
  for (size_t i = 0; i < count; ++i) {
    const char name[] = {'v', (char)('0' + i / 10), (char)('0' + i % 10), 0};
    added &= class_addIvar(cls, name, sizeof(id), 3, "@");
  }
  return added;
}

GIVEN("class_addIvar", "all", IVARS | ONCE,
      it->slot = objc_allocateClassPair([Specimen class], it -> new_name, 0),
      adds_ivars(it->slot, it->size))
