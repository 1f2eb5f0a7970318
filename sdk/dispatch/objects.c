// An object has two counts. The runtime keeps that of the references from outside, so ARC, weak
// references and dispatch_retain() agree. libdispatch keeps that of its own.
#include "internal.h"
// After internal.h, which sets up the system's headers.
#include <objc/objc-arc.h>
#include <objc/runtime.h>

DECLARE_CLASS(serial_queue_class, OS_dispatch_queue_serial);
DECLARE_CLASS(concurrent_queue_class, OS_dispatch_queue_concurrent);
DECLARE_CLASS(other_queue_class, OS_dispatch_queue);
DECLARE_CLASS(source_class, OS_dispatch_source);
DECLARE_CLASS(group_class, OS_dispatch_group);
DECLARE_CLASS(semaphore_class, OS_dispatch_semaphore);
DECLARE_CLASS(data_class, OS_dispatch_data);
DECLARE_CLASS(io_class, OS_dispatch_io);

// Null for the objects that a program never sees.
static void* class_for(const void* vtable) {
  if (vtable == DISPATCH_VTABLE(queue_serial)) return &serial_queue_class;
  if (vtable == DISPATCH_VTABLE(queue_concurrent)) return &concurrent_queue_class;
  if (vtable == DISPATCH_VTABLE(source)) return &source_class;
  if (vtable == DISPATCH_VTABLE(group)) return &group_class;
  if (vtable == DISPATCH_VTABLE(semaphore)) return &semaphore_class;
  if (vtable == DISPATCH_VTABLE(data)) return &data_class;
  if (vtable == DISPATCH_VTABLE(io)) return &io_class;
  if (vtable == DISPATCH_VTABLE(queue_runloop)) return &other_queue_class;
  if (vtable == DISPATCH_VTABLE(workloop)) return &other_queue_class;
  return NULL;
}

void* allocate_object(const void* vtable, size_t size) {
  Class cls = class_for(vtable);
  return cls ? class_createInstance(cls, size - sizeof(Class)) : calloc(1, size);
}

static bool runtime_counts(const struct _os_object_s* object) {
  return object->objc_isa && object->os_obj_xref_cnt != _OS_OBJECT_GLOBAL_REFCNT;
}

void free_object(void* object) {
  if (runtime_counts(object)) {
    object_dispose(object);
  } else {
    free(object);
  }
}

bool runtime_retains(void* object) {
  if (!runtime_counts(object)) return false;
  objc_retain(object);
  return true;
}

bool runtime_releases(void* object) {
  if (!runtime_counts(object)) return false;
  objc_release(object);
  return true;
}

void baton_dispatch_abandon(void* object) {
  struct _os_object_s* header = object;
  (void)_os_object_xrefcnt_dec(header);
  _os_object_xref_dispose(header);
}
