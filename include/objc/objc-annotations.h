// The macros with which code for Apple's runtime marks its declarations. Part of <objc/objc-api.h>.
// A program may define any of them first.
#ifndef BATON_OBJC_ANNOTATIONS_H
#define BATON_OBJC_ANNOTATIONS_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#ifndef __has_attribute
#define __has_attribute(x) 0
#endif
#ifndef __has_extension
#define __has_extension(x) __has_feature(x)
#endif
#ifndef __has_feature
#define __has_feature(x) 0
#endif

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif
#ifndef OBJC_NO_GC
#define OBJC_NO_GC 1
#endif
/// The messengers and IMP take any arguments.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 1
#endif

#ifndef OBJC_EXTERN
#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#endif
#ifndef OBJC_VISIBLE
#ifdef _WIN32
#define OBJC_VISIBLE
#else
#define OBJC_VISIBLE __attribute__((visibility("default")))
#endif
#endif
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#endif
#ifndef OBJC_IMPORT
#define OBJC_IMPORT extern
#endif
#ifndef OBJC_INLINE
#define OBJC_INLINE __inline
#endif
#ifndef OBJC_COLD
#define OBJC_COLD __attribute__((cold))
#endif
#ifndef OBJC_NORETURN
#define OBJC_NORETURN __attribute__((noreturn))
#endif

#ifdef __clang__
#define BATON_CLANG_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#else
#define BATON_CLANG_ATTRIBUTE(...)
#endif
#ifndef OBJC_ROOT_CLASS
#define OBJC_ROOT_CLASS BATON_CLANG_ATTRIBUTE(objc_root_class)
#endif
#ifndef OBJC_NOESCAPE
#define OBJC_NOESCAPE BATON_CLANG_ATTRIBUTE(noescape)
#endif
#ifndef OBJC_NOT_TAIL_CALLED
#define OBJC_NOT_TAIL_CALLED BATON_CLANG_ATTRIBUTE(not_tail_called)
#endif
#ifndef OBJC_UNAVAILABLE
#define OBJC_UNAVAILABLE(message) BATON_CLANG_ATTRIBUTE(unavailable(message))
#endif
#ifndef OBJC_ARC_UNAVAILABLE
#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("not available under ARC")
#else
#define OBJC_ARC_UNAVAILABLE
#endif
#endif
#ifndef OBJC_ISA_AVAILABILITY
#define OBJC_ISA_AVAILABILITY __attribute__((deprecated))
#endif

// These concern Apple's systems, Swift or the garbage collector, and so mean nothing here.
#ifndef OBJC_AVAILABLE
#define OBJC_AVAILABLE(...)
#endif
#ifndef OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE
#define OBJC_OSX_AVAILABLE_OTHERS_UNAVAILABLE(...)
#endif
#ifndef OBJC_OSX_DEPRECATED_OTHERS_UNAVAILABLE
#define OBJC_OSX_DEPRECATED_OTHERS_UNAVAILABLE(...)
#endif
#ifndef OBJC_ARM64_UNAVAILABLE
#define OBJC_ARM64_UNAVAILABLE
#endif
#ifndef OBJC_GC_UNAVAILABLE
#define OBJC_GC_UNAVAILABLE
#endif
#ifndef OBJC_SWIFT_UNAVAILABLE
#define OBJC_SWIFT_UNAVAILABLE(message)
#endif
#ifndef OBJC_REFINED_FOR_SWIFT
#define OBJC_REFINED_FOR_SWIFT
#endif

/// Each follows `typedef`, and comes before the braces of an enumeration with that underlying type.
#ifndef OBJC_ENUM
#if defined(__cplusplus) || defined(__OBJC__)
#define OBJC_ENUM(type, name) \
  enum name : type name;      \
  enum name : type
#else
#define OBJC_ENUM(type, name) \
  type name;                  \
  enum
#endif
#endif
#ifndef OBJC_OPTIONS
#ifdef __cplusplus
#define OBJC_OPTIONS(type, name) \
  type name;                     \
  enum : type
#else
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif
#endif

#endif
