// The basic types and constants. Include <objc/runtime.h> rather than this file.
#ifndef BATON_OBJC_RUNTIME_TYPES_H
#define BATON_OBJC_RUNTIME_TYPES_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "Availability.h"
#include "objc-annotations.h"
#include "objc-config.h"

#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif

#ifndef __STDC_LIMIT_MACROS
#define __STDC_LIMIT_MACROS 1
#endif

#if !__has_feature(objc_arc)
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __strong
#define __strong
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif
#endif

/// The caller owns the result.
#if defined(__OBJC__) && defined(__clang__)
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

OBJC_EXTERN_C_BEGIN

// GCC's <objc/objc.h> declares the same types under these guards; whichever comes first wins.
#ifdef __objc_INCLUDE_GNU
#define Method Method_t
#else
#define __objc_INCLUDE_GNU
#define __objc_api_INCLUDE_GNU

/// A method name, with or without types. Compare with sel_isEqual(), never with ==.
#ifdef __clang__
typedef struct objc_selector* SEL;
#else
typedef const struct objc_selector* SEL;
#endif

typedef struct objc_class* Class;
typedef struct objc_method* Method;

/// Any object. Use object_getClass() rather than `isa`, which small objects lack.
typedef struct objc_object {
  OBJC_DISCOURAGED Class isa;
}* id;

/// The code of a method. Cast it to the method's real type before calling it.
typedef id (*IMP)(id, SEL, ...);

/// The target of a message to `super`: the receiver, and the class where the search starts.
struct objc_super {
  __unsafe_unretained id receiver;
#if defined(__cplusplus) || (defined(__OBJC2__) && __OBJC2__)
  Class super_class;
#elif defined(super_class)
  Class class;
#else
  // Older code has the second name, and no braces for it in its initializers.
#pragma GCC diagnostic ignored "-Wmissing-braces"
  __extension__ union {
    Class super_class;
    Class class;
  };
#endif
};

#if defined(STRICT_APPLE_COMPATIBILITY)
typedef signed char BOOL;
#elif defined(_WIN32)
typedef int BOOL;
#else
typedef unsigned char BOOL;
#endif
#endif

#define OBJC_BOOL_DEFINED
#define OBJC_BOOL_IS_BOOL 0
#ifdef _WIN32
#define OBJC_BOOL_IS_CHAR 0
#else
#define OBJC_BOOL_IS_CHAR 1
#endif

typedef struct _malloc_zone_t* objc_zone_t;
typedef const void* objc_objectptr_t;
typedef struct objc_ivar* Ivar;
typedef struct objc_property* objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_protocol Protocol;
#endif

/// A method without its code.
struct objc_method_description {
  SEL name;
  const char* types;
};

/// One attribute of a property, such as {"T", "i"} or {"N", ""}.
typedef struct {
  const char* name;
  const char* value;
} objc_property_attribute_t;

OBJC_EXTERN_C_END

#ifndef YES
#if __has_feature(objc_bool)
#define YES __objc_yes
#else
#define YES ((BOOL)1)
#endif
#endif

#ifndef NO
#if __has_feature(objc_bool)
#define NO __objc_no
#else
#define NO ((BOOL)0)
#endif
#endif

#if __has_feature(cxx_nullptr)
#define _OBJC_NULL_PTR nullptr
#else
#define _OBJC_NULL_PTR NULL
#endif

#ifndef nil
#define nil _OBJC_NULL_PTR
#endif

#ifndef Nil
#define Nil _OBJC_NULL_PTR
#endif

/// A pointer with any of these bits set is a small object: a class tag and a value, with no memory.
#if __SIZEOF_POINTER__ == 4
#define OBJC_SMALL_OBJECT_MASK 1
#define OBJC_SMALL_OBJECT_SHIFT 1
#else
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3
#endif

// The characters of type encodings.
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GNUREGISTER '+'

#endif
