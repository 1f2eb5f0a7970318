// The work of the memory and scale rows: making many of one thing.
#include <objc/objc-arc.h>

#include "class_factory.h"
#include "loop.h"
#include "model.h"
#include "workloads.h"

void add_classes(void** slots, size_t count) {
  enum { method_count = 10 };
  for (size_t i = 0; i < count; ++i) {
    SEL selectors[method_count];
    Class cls = make_scattered_class(selectors, method_count);
    id instance = [[cls alloc] init];
    for (size_t method = 0; method < method_count; ++method) send_void(instance, selectors[method]);
    objc_release(instance);
    slots[i] = cls;
  }
}

void add_selectors(void** slots, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    char name[48];
    snprintf(name, sizeof name, "added%zu:with:", i);
    slots[i] = (void*)sel_registerName(name);
  }
}

// malloc rounds to two words, so a header shows in only one of two neighbouring sizes. Using both
// in turn gives its true average.
static size_t extra_bytes(size_t index) { return (3 + index % 2) * sizeof(void*); }

void add_objects(void** slots, size_t count) {
  Class cls = objc_getClass("Item");
  for (size_t i = 0; i < count; ++i) slots[i] = class_createInstance(cls, extra_bytes(i));
}

void add_plain_blocks(void** slots, size_t count) {
  size_t size = class_getInstanceSize(objc_getClass("Item"));
  for (size_t i = 0; i < count; ++i) slots[i] = calloc(1, size + extra_bytes(i));
}

void add_locks(void* const* slots, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    @synchronized((id)slots[i]) {
    }
  }
}

void add_associations(void* const* slots, size_t count) {
  static const char key;
  Item* value = [[Item alloc] init];
  for (size_t i = 0; i < count; ++i) {
    objc_setAssociatedObject(slots[i], &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  }
  require(objc_getAssociatedObject(slots[0], &key) == value, "an association is kept");
  objc_release(value);
}

void release_objects(void* const* slots, size_t count) {
  for (size_t i = 0; i < count; ++i) objc_release(slots[i]);
}

void cycle_weak_references(void** slots, size_t count) {
  id* references = calloc(count, sizeof(id));
  require(references != NULL, "there is memory for the weak references");
  add_objects(slots, count);
  for (size_t i = 0; i < count; ++i) objc_initWeak(&references[i], slots[i]);
  release_objects(slots, count);
  for (size_t i = 0; i < count; ++i) {
    require(objc_loadWeakRetained(&references[i]) == nil, "a dead object's references are nil");
    objc_destroyWeak(&references[i]);
  }
  free(references);
}

void cycle_pool_entries(void** slots, size_t count) {
  add_objects(slots, count);
  void* pool = objc_autoreleasePoolPush();
  for (size_t i = 0; i < count; ++i) objc_autorelease(slots[i]);
  objc_autoreleasePoolPop(pool);
}
