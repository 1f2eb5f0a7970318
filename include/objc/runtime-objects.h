// Instances: their memory, class, ivars and associations. Part of <objc/runtime.h>.
#ifndef BATON_OBJC_RUNTIME_OBJECTS_H
#define BATON_OBJC_RUNTIME_OBJECTS_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// A zeroed instance, followed by `extraBytes`, with its C++ ivars constructed and a count of one.
OBJC_PUBLIC OBJC_RETURNS_RETAINED id class_createInstance(Class cls, size_t extraBytes);
/// A copy of `size` bytes, or of the instance if that is more. Strong and weak ivars are kept
/// right.
OBJC_PUBLIC OBJC_RETURNS_RETAINED id object_copy(id object, size_t size);
/// Destroys the ivars, associations and weak references of `object` and frees it. Returns nil.
OBJC_PUBLIC id object_dispose(id object);
/// Makes an instance in the caller's zeroed, aligned memory of class_getInstanceSize() bytes.
OBJC_PUBLIC id objc_constructInstance(Class cls, void* bytes);
/// Like object_dispose(), but returns the memory instead of freeing it.
OBJC_PUBLIC void* objc_destructInstance(id object);
/// The extra bytes that were allocated after an object or a class.
OBJC_PUBLIC void* object_getIndexedIvars(id object);

/// The object's class, passing over any hidden class that holds per-object methods.
OBJC_PUBLIC Class object_getClass(id object);
/// Changes the object's class and returns the old one.
OBJC_PUBLIC Class object_setClass(id object, Class cls);
/// The name of the object's class.
OBJC_PUBLIC const char* object_getClassName(id object);
/// Whether `object` is a class or a metaclass.
OBJC_PUBLIC BOOL object_isClass(id object);
/// Sends +initialize to the object's class, or to the object if it is a class, unless that is done.
OBJC_PUBLIC void objc_send_initialize(id object) OBJC_NONPORTABLE;

/// Reads an ivar that holds an object, weak or not.
OBJC_PUBLIC id object_getIvar(id object, Ivar ivar);
/// Stores an object as the ivar's ownership demands. Unknown ownership means unretained.
OBJC_PUBLIC void object_setIvar(id object, Ivar ivar, id value);
/// Like object_setIvar(), but unknown ownership means strong.
OBJC_PUBLIC void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);
/// Finds an ivar by name, and stores its address in `outValue` unless that is null.
OBJC_PUBLIC Ivar object_getInstanceVariable(id object, const char* name, void** outValue);
/// Finds an ivar by name and sets it to what `value` points at.
OBJC_PUBLIC Ivar object_setInstanceVariable(id object, const char* name, void* value);
/// Finds an ivar by name, and gives it and the object `value` to object_setIvarWithStrongDefault().
OBJC_PUBLIC Ivar object_setInstanceVariableWithStrongDefault(id object, const char* name,
                                                             void* value);

/// How an association holds its value.
typedef uintptr_t objc_AssociationPolicy;
enum {
  OBJC_ASSOCIATION_ASSIGN = 0,            ///< Neither retained nor zeroed.
  OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,  ///< Retained.
  OBJC_ASSOCIATION_COPY_NONATOMIC = 3,    ///< The result of -copy is held.
  OBJC_ASSOCIATION_RETAIN = 0x301,        ///< Retained, and safe to read while it is replaced.
  OBJC_ASSOCIATION_COPY = 0x303           ///< Copied, and safe to read while it is replaced.
};

/// Attaches `value` to `object` until that dies; nil removes. Keys are compared as addresses,
/// except that selectors of one name are one key.
OBJC_PUBLIC void objc_setAssociatedObject(id object, const void* key, id value,
                                          objc_AssociationPolicy policy);
/// The value attached under `key`, or nil.
OBJC_PUBLIC id objc_getAssociatedObject(id object, const void* key);
/// Removes every association of `object`, whoever made it.
OBJC_PUBLIC void objc_removeAssociatedObjects(id object);

/// Like class_addMethod(), for this one object.
OBJC_PUBLIC BOOL object_addMethod_np(id object, SEL name, IMP imp, const char* types);
/// Like class_replaceMethod(), for this one object.
OBJC_PUBLIC IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char* types);
/// A new object that inherits the per-object methods and the associations of its prototype.
OBJC_PUBLIC id object_clone_np(id prototype);
/// The object from which this one was cloned, or nil.
OBJC_PUBLIC id object_getPrototype_np(id object);

/// Writes the live objects and what holds them, for Chrome's DevTools, while other threads run. It
/// needs OBJC_TRACK_OBJECTS=YES in the environment. On failure it prints why, and leaves no file.
OBJC_PUBLIC BOOL objc_writeHeapSnapshot_np(const char* path) OBJC_NONPORTABLE;

/// Called when a collection changes during for...in. Runs the handler, or aborts if none is set.
/// A Foundation may define this function itself instead.
OBJC_PUBLIC void objc_enumerationMutation(id collection);
/// Sets the handler that objc_enumerationMutation() runs.
OBJC_PUBLIC void objc_setEnumerationMutationHandler(void (*handler)(id));

/// Chooses how a C++ `catch` matches a thrown object: by its class (nonzero, the default) or by
/// its static type (0). Applies to the whole process, and returns the old setting.
OBJC_PUBLIC int objc_set_apple_compatible_objcxx_exceptions(int newValue) OBJC_NONPORTABLE;

OBJC_EXTERN_C_END

#endif
