// Declared properties. Part of <objc/runtime.h>.
#ifndef BATON_OBJC_RUNTIME_PROPERTIES_H
#define BATON_OBJC_RUNTIME_PROPERTIES_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// The named property of `cls` or of a superclass. Class properties belong to the metaclass.
OBJC_PUBLIC objc_property_t class_getProperty(Class cls, const char* name);
/// The properties of `cls` and its categories, without inherited ones.
OBJC_PUBLIC objc_property_t* class_copyPropertyList(Class cls, unsigned int* outCount);
/// Describes a new property; no accessors are made. Fails if `cls` has one of that name.
OBJC_PUBLIC BOOL class_addProperty(Class cls, const char* name,
                                   const objc_property_attribute_t* attributes,
                                   unsigned int attributeCount);
/// Changes the attributes of a property, or adds it.
OBJC_PUBLIC void class_replaceProperty(Class cls, const char* name,
                                       const objc_property_attribute_t* attributes,
                                       unsigned int attributeCount);

/// The property's name.
OBJC_PUBLIC const char* property_getName(objc_property_t property);
/// The attributes as one string, such as `T@"NSString",C,N,V_title`.
OBJC_PUBLIC const char* property_getAttributes(objc_property_t property);
/// The attributes one by one. A single free() releases the list and its strings.
OBJC_PUBLIC objc_property_attribute_t* property_copyAttributeList(objc_property_t property,
                                                                  unsigned int* outCount);
/// The value of one attribute: empty if it takes none, null if the property lacks it.
OBJC_PUBLIC char* property_copyAttributeValue(objc_property_t property, const char* attributeName);

OBJC_EXTERN_C_END

#endif
