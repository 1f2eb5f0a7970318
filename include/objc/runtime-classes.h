// Finding, inspecting and making classes and their ivars. Part of <objc/runtime.h>.
#ifndef BATON_OBJC_RUNTIME_CLASSES_H
#define BATON_OBJC_RUNTIME_CLASSES_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// The class with this name or alias. If there is none, asks both hooks for classes.
OBJC_PUBLIC id objc_getClass(const char* name);
/// Like objc_getClass(), but asks only the hook of objc_setHook_getClass().
OBJC_PUBLIC Class objc_lookUpClass(const char* name);
/// Like objc_getClass(), but aborts if there is no such class.
OBJC_PUBLIC Class objc_getRequiredClass(const char* name);
/// The metaclass of the class that objc_getClass() finds.
OBJC_PUBLIC id objc_getMetaClass(const char* name);
/// Stores up to `bufferLen` registered classes. With a null buffer, returns how many there are.
OBJC_PUBLIC int objc_getClassList(Class* buffer, int bufferLen);
/// All registered classes.
OBJC_PUBLIC Class* objc_copyClassList(unsigned int* outCount);

/// The `image` of the classes that were made at run time.
#define OBJC_DYNAMIC_CLASSES ((const void*)-1)
/// Calls `block` with each class of an image that passes the tests that are not null, until it sets
/// `*stop`. `image` is an address in one, a handle from dlopen(), or null for the caller's.
OBJC_PUBLIC OBJC_NOT_TAIL_CALLED void objc_enumerateClasses(
    const void* image, const char* namePrefix, Protocol* conformingTo, Class subclassing,
#if defined(__BLOCKS__) && !defined(__OBJC_RUNTIME_INTERNAL__)
    OBJC_NOESCAPE void (^block)(Class cls, BOOL* stop)
#else
    void* block
#endif
);

/// A hook stores its answer and returns YES, or else calls the one that it replaced.
#define OBJC_GETCLASSHOOK_DEFINED 1
typedef BOOL (*objc_hook_getClass)(const char* name, Class* outClass);
typedef BOOL (*objc_hook_getImageName)(Class cls, const char** outImageName);
/// Sets the hook that is asked for a class that is not registered.
OBJC_PUBLIC void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass* outOldHook);
/// Sets the hook that answers class_getImageName().
OBJC_PUBLIC void objc_setHook_getImageName(objc_hook_getImageName hook,
                                           objc_hook_getImageName* outOldHook);

/// Lets `cls` be found as `alias` too. Fails if that name means another class.
OBJC_PUBLIC BOOL class_registerAlias_np(Class cls, const char* alias) OBJC_NONPORTABLE;

/// The path of the program or library that defines `cls`; null for a class made at run time.
OBJC_PUBLIC const char* class_getImageName(Class cls);
/// The paths of the loaded images that hold Objective-C. Free the list, not the strings.
OBJC_PUBLIC const char** objc_copyImageNames(unsigned int* outCount);
/// The names of the classes that an image defines. `image` is any path of it, or the name that
/// dladdr() gives. Free the list, not the strings.
OBJC_PUBLIC const char** objc_copyClassNamesForImage(const char* image, unsigned int* outCount);

/// The class's name, which its metaclass shares. The name of Nil is "nil".
OBJC_PUBLIC const char* class_getName(Class cls);
/// The superclass; Nil for a root class.
OBJC_PUBLIC Class class_getSuperclass(Class cls);
/// Gives `cls` another superclass and returns the old one. Ivars do not move.
OBJC_PUBLIC OBJC_DISCOURAGED Class class_setSuperclass(Class cls, Class newSuper);
/// Whether `cls` is the class of a class.
OBJC_PUBLIC BOOL class_isMetaClass(Class cls);
/// The bytes that an instance's ivars take, inherited ones included.
OBJC_PUBLIC size_t class_getInstanceSize(Class cls);
/// The number last given to class_setVersion(), at first 0.
OBJC_PUBLIC int class_getVersion(Class cls);
/// Stores a number with the class, for archivers. The runtime gives it no meaning.
OBJC_PUBLIC void class_setVersion(Class cls, int version);

/// Starts a class and its metaclass, each followed by `extraBytes`. Nil if the name is taken.
OBJC_PUBLIC Class objc_allocateClassPair(Class superclass, const char* name, size_t extraBytes);
/// Adds an ivar aligned to 2^`alignment` bytes. Works only before objc_registerClassPair().
OBJC_PUBLIC BOOL class_addIvar(Class cls, const char* name, size_t size, uint8_t alignment,
                               const char* types);
/// Finishes a class from objc_allocateClassPair(), so that it can be found and instantiated.
OBJC_PUBLIC void objc_registerClassPair(Class cls);
/// A registered sibling of `original` with the same ivars, methods, properties and protocols.
OBJC_PUBLIC Class objc_duplicateClass(Class original, const char* name, size_t extraBytes);
/// Destroys a class from objc_allocateClassPair(). It must have no instances or subclasses.
OBJC_PUBLIC void objc_disposeClassPair(Class cls);
/// Makes `cls` the class of small objects tagged `classId`. Fails if the tag is taken or too big.
OBJC_PUBLIC BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t classId);

/// The named ivar of `cls` or of its nearest superclass that has one.
OBJC_PUBLIC Ivar class_getInstanceVariable(Class cls, const char* name);
/// The named ivar of the metaclass of `cls`.
OBJC_PUBLIC Ivar class_getClassVariable(Class cls, const char* name);
/// The ivars that `cls` itself declares.
OBJC_PUBLIC Ivar* class_copyIvarList(Class cls, unsigned int* outCount);
/// The ivar's name.
OBJC_PUBLIC const char* ivar_getName(Ivar ivar);
/// The ivar's distance in bytes from the start of an instance.
OBJC_PUBLIC ptrdiff_t ivar_getOffset(Ivar ivar);
/// The encoding of the ivar's type; see <objc/encoding.h>.
OBJC_PUBLIC const char* ivar_getTypeEncoding(Ivar ivar);

/// Which words of the class's own ivars are strong references; null if none is. Each byte, up to a
/// zero, gives a number of other words in its high half, and then of references in its low half.
OBJC_PUBLIC const uint8_t* class_getIvarLayout(Class cls);
/// The same for weak references.
OBJC_PUBLIC const uint8_t* class_getWeakIvarLayout(Class cls);
/// Each sets what the getter gives, before objc_registerClassPair(). The ivars do not change.
OBJC_PUBLIC void class_setIvarLayout(Class cls, const uint8_t* layout);
OBJC_PUBLIC void class_setWeakIvarLayout(Class cls, const uint8_t* layout);

OBJC_EXTERN_C_END

#endif
