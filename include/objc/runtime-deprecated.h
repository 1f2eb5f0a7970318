// Names from GCC's old runtime. Define GNUSTEP_LIBOBJC_NO_LEGACY to hide them.
#ifndef BATON_OBJC_RUNTIME_DEPRECATED_H
#define BATON_OBJC_RUNTIME_DEPRECATED_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

#ifndef GNUSTEP_LIBOBJC_NO_LEGACY
#define __GNUSTEP_LIBOBJC_RUNTIME_DEPRECATED_INCLUDED__

OBJC_EXTERN_C_BEGIN

/// Like objc_getRequiredClass().
OBJC_PUBLIC OBJC_DISCOURAGED id objc_get_class(const char* name);
/// Like objc_getClass().
OBJC_PUBLIC OBJC_DISCOURAGED id objc_lookup_class(const char* name);
/// Like objc_getMetaClass().
OBJC_PUBLIC OBJC_DISCOURAGED id objc_get_meta_class(const char* name);
/// Steps through the classes, then returns Nil. Start with `*enum_state` null.
OBJC_PUBLIC OBJC_DISCOURAGED Class objc_next_class(void** enum_state);
/// Gives the name and the subclasses of `super_class` to a direct subclass that adds no ivar.
OBJC_PUBLIC OBJC_DISCOURAGED Class class_pose_as(Class impostor, Class super_class);

OBJC_EXTERN_C_END

#endif

#endif
