// Counts, pools and weak references.
#include "shapes.h"
#include "specimens.h"

// `timed` must leave the object's count as it was.
#define BALANCED(functions, flags, timed) \
  STAGED(functions, "", flags, true, timed, has_count(it->object, 1))
#define RETAINED objc_retain(it->object)
#define SELF_COUNTED ((SelfCounted*)it->slot)

// Made by the first thread, and used by both.
static id shared_object(void) {
  static id object;
  return object ? object : (object = [Specimen new]);
}

BALANCED("objc_retain+objc_release", OBJECTS | WEAK_REFERENCES, released(RETAINED))
STAGED("objc_retain+objc_release", "shared", PLAIN, it->slot = shared_object(),
       released(objc_retain(it->slot)), has_count(it->slot, 1))
STAGED("objc_retain+objc_release", "overridden", PLAIN, it->slot = [SelfCounted new],
       released(objc_retain(it->slot)),
       SELF_COUNTED -> retains && SELF_COUNTED -> retains == SELF_COUNTED -> releases)
CASE("objc_retain+objc_release", "class", CLASSES, released(objc_retain(it->cls)))
BALANCED("objc_retain_fast_np+objc_release_fast_np", PLAIN,
         DO(objc_release_fast_np(objc_retain_fast_np(it->object))))
BALANCED("objc_retain_fast_np+objc_release_fast_no_destroy_np", PLAIN,
         !objc_release_fast_no_destroy_np(objc_retain_fast_np(it->object)))
CASE("object_getRetainCount_np", "", PLAIN, has_count(it->object, 1))
BALANCED("objc_storeStrong", PLAIN,
         DO(objc_storeStrong(&it->slot, it->object)) && it->slot == it->object &&
             DO(objc_storeStrong(&it->slot, nil)))

BALANCED("objc_retain+objc_autorelease", OBJECTS | POOLED, objc_autorelease(RETAINED))
STAGED("objc_autorelease", "overridden", PLAIN | POOLED, it->slot = [SelfCounted new],
       objc_autorelease(it->slot), SELF_COUNTED -> autoreleases)
BALANCED("objc_retainAutorelease", OBJECTS | POOLED, objc_retainAutorelease(it->object))
BALANCED("objc_retain+objc_autoreleaseReturnValue", PLAIN | POOLED,
         objc_autoreleaseReturnValue(RETAINED))
BALANCED("objc_retainAutoreleaseReturnValue", PLAIN | POOLED,
         objc_retainAutoreleaseReturnValue(it->object))
BALANCED("objc_retainAutoreleasedReturnValue+objc_release", PLAIN,
         released(objc_retainAutoreleasedReturnValue(it->object)))

__attribute__((noinline)) static id getter(id object) {
  return objc_retainAutoreleaseReturnValue(object);
}

#define RETURNED_TO(claim) "objc_retainAutoreleaseReturnValue+" claim

BALANCED(RETURNED_TO("objc_retainAutoreleasedReturnValue"), PLAIN | POOLED,
         released(objc_retainAutoreleasedReturnValue(getter(it->object))))
BALANCED(RETURNED_TO("objc_claimAutoreleasedReturnValue"), PLAIN | POOLED,
         released(objc_claimAutoreleasedReturnValue(getter(it->object))))
BALANCED(RETURNED_TO("objc_unsafeClaimAutoreleasedReturnValue"), PLAIN | POOLED,
         objc_unsafeClaimAutoreleasedReturnValue(getter(it->object)))

static bool fills_pool(id object, size_t entries) {
  for (size_t i = 0; i < entries; ++i) objc_retainAutorelease(object);
  return true;
}

static bool cycles_pool(id object, size_t entries) {
  void* pool = objc_autoreleasePoolPush();
  fills_pool(object, entries);
  objc_autoreleasePoolPop(pool);
  return pool != NULL;
}

// Only one subject of each thread fills the pool, which stays open.
static bool has_full_pool(const Subject* it) {
  static _Thread_local id pooled;
  if (pooled) return true;
  objc_autoreleasePoolPush();
  return fills_pool(pooled = it->value, it->size);
}

BALANCED("objc_autoreleasePoolPush+objc_autoreleasePoolPop", PLAIN | POOL_ENTRIES,
         cycles_pool(it->object, it->size))
GIVEN("objc_arc_autorelease_count_np", "", POOL_ENTRIES, has_full_pool(it),
      objc_arc_autorelease_count_np() >= it->size)
GIVEN("objc_arc_autorelease_count_for_object_np", "miss", POOL_ENTRIES, has_full_pool(it),
      objc_arc_autorelease_count_for_object_np(it->object) == 0)

enum { ANY_WEAK = OBJECTS | WEAK_REFERENCES };

#define WEAK() (objc_initWeak(&it->slot, it->object) == it->object)
#define DESTROY(location) DO(objc_destroyWeak(location))

static bool refers_to(id* location, id object) {
  id loaded = objc_loadWeakRetained(location);
  objc_release(loaded);
  return loaded == object;
}

CASE("objc_initWeak+objc_destroyWeak", "", ANY_WEAK, WEAK() && DESTROY(&it->slot))
CASE("objc_initWeakOrNil+objc_destroyWeak", "", OBJECTS,
     objc_initWeakOrNil(&it->slot, it->object) && DESTROY(&it->slot))
STAGED("objc_storeWeak", "there-and-back", ANY_WEAK, true,
       objc_storeWeak(&it->slot, it->value) && objc_storeWeak(&it->slot, it->object),
       refers_to(&it->slot, it->object))
STAGED("objc_storeWeakOrNil", "there-and-back", OBJECTS, true,
       objc_storeWeakOrNil(&it->slot, it->value) && objc_storeWeakOrNil(&it->slot, it->object),
       refers_to(&it->slot, it->object))
GIVEN("objc_loadWeakRetained+objc_release", "hit", ANY_WEAK, WEAK(),
      refers_to(&it->slot, it->object))
GIVEN("objc_loadWeakRetained+objc_release", "shared", PLAIN,
      (it->object = shared_object()) && WEAK(), refers_to(&it->slot, it->object))
GIVEN("objc_loadWeakRetained", "dead", OBJECTS, WEAK() && released(it->object),
      !objc_loadWeakRetained(&it->slot))
GIVEN("objc_loadWeak", "", OBJECTS | POOLED, WEAK(), objc_loadWeak(&it->slot) == it->object)
GIVEN("objc_copyWeak+objc_destroyWeak", "", ANY_WEAK, WEAK(),
      DO(objc_copyWeak(&it->other_slot, &it->slot)) && it->other_slot && DESTROY(&it->other_slot))
STAGED("objc_moveWeak", "there-and-back", ANY_WEAK, WEAK(),
       DO(objc_moveWeak(&it->other_slot, &it->slot)) && !it->slot &&
           DO(objc_moveWeak(&it->slot, &it->other_slot)),
       refers_to(&it->slot, it->object))
STAGED("objc_release_fast_no_destroy_np+objc_delete_weak_refs", "last", OBJECTS | ONCE, WEAK(),
       objc_release_fast_no_destroy_np(it->object) && DO(objc_delete_weak_refs(it->object)),
       refers_to(&it->slot, nil))
