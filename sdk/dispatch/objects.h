// What the rules make libdispatch call, so that the runtime allocates and counts its objects.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The classes are Foundation's. Under a Foundation that lacks them, objects have no class, and
// libdispatch counts for itself.
#define DECLARE_CLASS(variable, name) \
  extern __attribute__((weak, visibility("default"))) char variable __asm__("._OBJC_CLASS_" #name)

// Named after the vtables of the objects that libdispatch defines statically.
DECLARE_CLASS(static_class_queue_main, OS_dispatch_queue_main);
DECLARE_CLASS(static_class_queue_global, OS_dispatch_queue_global);
DECLARE_CLASS(static_class_queue_mgr, OS_dispatch_queue_mgr);
DECLARE_CLASS(static_class_queue_attr, OS_dispatch_queue_attr);
DECLARE_CLASS(static_class_data, OS_dispatch_data_empty);

void* allocate_object(const void* vtable, size_t size);
void free_object(void* object);

// These do nothing, and give false, for an object that is static or has no class.
bool runtime_retains(void* object);
bool runtime_releases(void* object);

// For -dealloc: the last reference from outside has gone. libdispatch frees the object once it has
// finished with it too.
__attribute__((visibility("default"))) void baton_dispatch_abandon(void* object);
