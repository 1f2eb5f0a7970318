// Finding, inspecting and making protocols. Part of <objc/runtime.h>.
#ifndef BATON_OBJC_RUNTIME_PROTOCOLS_H
#define BATON_OBJC_RUNTIME_PROTOCOLS_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// The registered protocol with this name.
OBJC_PUBLIC Protocol* objc_getProtocol(const char* name);
/// All registered protocols.
OBJC_PUBLIC Protocol* __unsafe_unretained* objc_copyProtocolList(unsigned int* outCount);

/// Whether `cls` adopts `protocol`, directly or through a superclass or another protocol.
OBJC_PUBLIC BOOL class_conformsToProtocol(Class cls, Protocol* protocol);
/// The protocols that `cls` and its categories name.
OBJC_PUBLIC Protocol* __unsafe_unretained* class_copyProtocolList(Class cls,
                                                                  unsigned int* outCount);
/// Makes `cls` adopt `protocol`. Fails if it conforms already.
OBJC_PUBLIC BOOL class_addProtocol(Class cls, Protocol* protocol);

/// The protocol's name.
OBJC_PUBLIC const char* protocol_getName(Protocol* protocol);
/// Whether both are the same protocol, perhaps from different libraries.
OBJC_PUBLIC BOOL protocol_isEqual(Protocol* protocol, Protocol* other);
/// Whether `protocol` is `other` or inherits from it.
OBJC_PUBLIC BOOL protocol_conformsToProtocol(Protocol* protocol, Protocol* other);
/// The protocols from which `protocol` inherits directly.
OBJC_PUBLIC Protocol* __unsafe_unretained* protocol_copyProtocolList(Protocol* protocol,
                                                                     unsigned int* outCount);

/// One method of the given kind; both fields are null if there is none.
OBJC_PUBLIC struct objc_method_description protocol_getMethodDescription(Protocol* protocol,
                                                                         SEL selector,
                                                                         BOOL isRequiredMethod,
                                                                         BOOL isInstanceMethod);
/// That method's extended encoding, which has class names and block signatures.
OBJC_PUBLIC const char* _protocol_getMethodTypeEncoding(Protocol* protocol, SEL selector,
                                                        BOOL isRequiredMethod,
                                                        BOOL isInstanceMethod);
/// The methods of the given kind that the protocol itself declares.
OBJC_PUBLIC struct objc_method_description* protocol_copyMethodDescriptionList(
    Protocol* protocol, BOOL isRequiredMethod, BOOL isInstanceMethod, unsigned int* outCount);

/// One property of the given kind.
OBJC_PUBLIC objc_property_t protocol_getProperty(Protocol* protocol, const char* name,
                                                 BOOL isRequiredProperty, BOOL isInstanceProperty);
/// The required instance properties that the protocol itself declares.
OBJC_PUBLIC objc_property_t* protocol_copyPropertyList(Protocol* protocol, unsigned int* outCount);
/// The properties of the given kind that the protocol itself declares.
OBJC_PUBLIC objc_property_t* protocol_copyPropertyList2(Protocol* protocol, unsigned int* outCount,
                                                        BOOL isRequiredProperty,
                                                        BOOL isInstanceProperty);

/// Starts a protocol. Nil if the name is taken.
OBJC_PUBLIC Protocol* objc_allocateProtocol(const char* name);
/// Declares a method in a protocol that is not registered yet.
OBJC_PUBLIC void protocol_addMethodDescription(Protocol* protocol, SEL name, const char* types,
                                               BOOL isRequiredMethod, BOOL isInstanceMethod);
/// Declares a property in a protocol that is not registered yet.
OBJC_PUBLIC void protocol_addProperty(Protocol* protocol, const char* name,
                                      const objc_property_attribute_t* attributes,
                                      unsigned int attributeCount, BOOL isRequiredProperty,
                                      BOOL isInstanceProperty);
/// Makes a protocol that is not registered yet inherit from `addition`.
OBJC_PUBLIC void protocol_addProtocol(Protocol* protocol, Protocol* addition);
/// Finishes a protocol from objc_allocateProtocol(): it can then be found, and no longer changed.
OBJC_PUBLIC void objc_registerProtocol(Protocol* protocol);

OBJC_EXTERN_C_END

#endif
