// Making and freeing objects, and the state that the runtime keeps beside them.
#include <objc/objc-sync.h>

#include "shapes.h"
#include "specimens.h"

id objc_alloc(Class cls);
id objc_allocWithZone(Class cls);
id objc_alloc_init(Class cls);
id object_copy(id object, size_t size);

static bool dies(id object) {
  const size_t before = specimens_freed;
  objc_release(object);
  return specimens_freed == before + 1;
}

static bool disposed(id object) { return object != nil && DO(object_dispose(object)); }

CASE("class_createInstance+object_dispose", "", CLASSES | DEPTH | IVARS | COMPILED,
     disposed(class_createInstance(it->cls, 0)))
CASE("class_createInstance", "kept", OBJECTS | ONCE, it->slot = class_createInstance(it->cls, 0))
CASE("objc_release", "last", OBJECTS | ASSOCIATIONS | WEAK_REFERENCES | ONCE, dies(it->object))
CASE("objc_alloc+objc_release", "", PLAIN | CLASSES, dies(objc_alloc(it->cls)))
CASE("objc_allocWithZone+objc_release", "", PLAIN, dies(objc_allocWithZone(it->cls)))
CASE("objc_alloc_init+objc_release", "", PLAIN | DEPTH, dies(objc_alloc_init(it->cls)))
CASE("objc_opt_new+objc_release", "", PLAIN, dies(objc_opt_new(it->cls)))
CASE("object_copy+object_dispose", "", IVARS,
     disposed(object_copy(it->object, class_getInstanceSize(it->cls))))
GIVEN("objc_constructInstance+objc_destructInstance", "", DEPTH,
      it->memory = calloc(1, class_getInstanceSize(it->cls)),
      objc_destructInstance(objc_constructInstance(it->cls, it->memory)) == it->memory)
STAGED("object_clone_np", "", PLAIN | ONCE, true, it->slot = object_clone_np(it->object),
       object_getPrototype_np(it->slot) == it->object)
GIVEN("object_getPrototype_np", "", PLAIN, it->slot = object_clone_np(it->object),
      object_getPrototype_np(it->slot) == it->object)

CASE("object_getClass", "", PLAIN | ASSOCIATIONS, object_getClass(it->object) == it->cls)
CASE("object_getClassName", "", PLAIN, object_getClassName(it->object)[0] == 'S')
CASE("object_isClass", "", PLAIN, !object_isClass(it->object))
CASE("object_getIndexedIvars", "", PLAIN, object_getIndexedIvars(it->object) > (void*)it->object)
CASE("object_setClass", "there-and-back", CLASSES,
     object_setClass(it->value, object_setClass(it->value, it->cls)) == it->cls)

#define ASSOCIATE(associate, policy) \
  DO(objc_setAssociatedObject(it->object, it->key, associate, policy))
#define ASSOCIATED objc_getAssociatedObject(it->object, it->key)

CASE("objc_getAssociatedObject", "hit", ASSOCIATIONS | POOLED, ASSOCIATED == it->value)
GIVEN("objc_getAssociatedObject", "atomic", ASSOCIATIONS | POOLED,
      ASSOCIATE(it->value, OBJC_ASSOCIATION_RETAIN), ASSOCIATED == it->value)
CASE("objc_getAssociatedObject", "miss", OBJECTS | ASSOCIATIONS,
     !objc_getAssociatedObject(it->object, it))
STAGED("objc_setAssociatedObject", "replace", ASSOCIATIONS | POOLED, it->slot = [Specimen new],
       ASSOCIATE(it->slot, OBJC_ASSOCIATION_RETAIN), ASSOCIATED == it->slot)
STAGED("objc_setAssociatedObject", "new", OBJECTS | ASSOCIATIONS | POOLED | ONCE, it->key = it,
       ASSOCIATE(it->value, OBJC_ASSOCIATION_RETAIN_NONATOMIC), ASSOCIATED == it->value)
STAGED("objc_setAssociatedObject", "set-and-clear", ASSOCIATIONS, true,
       ASSOCIATE(it->value, OBJC_ASSOCIATION_ASSIGN) && ASSOCIATE(nil, OBJC_ASSOCIATION_ASSIGN),
       !ASSOCIATED)
STAGED("objc_removeAssociatedObjects", "", ASSOCIATIONS | ONCE, true,
       DO(objc_removeAssociatedObjects(it->object)), !ASSOCIATED && has_count(it->value, 1))

#define ENTER(object) (objc_sync_enter(object) == OBJC_SYNC_SUCCESS)
#define LEAVE(object) (objc_sync_exit(object) == OBJC_SYNC_SUCCESS)

CASE("objc_sync_enter+objc_sync_exit", "", OBJECTS, ENTER(it->object) && LEAVE(it->object))
STAGED("objc_sync_enter+objc_sync_exit", "all-held", OBJECTS, ENTER(it->object),
       ENTER(it->object) && LEAVE(it->object), LEAVE(it->object))
CASE("objc_sync_enter+objc_sync_exit", "shared", PLAIN, ENTER(it->cls) && LEAVE(it->cls))
CASE("objc_sync_try_enter+objc_sync_exit", "", OBJECTS,
     objc_sync_try_enter(it->object) && LEAVE(it->object))
