// Linkage of the public API. On Windows, define OBJC_STATIC to use the static library.
#ifndef BATON_OBJC_VISIBILITY_H
#define BATON_OBJC_VISIBILITY_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#if !defined(_WIN32) && !defined(__CYGWIN__)
#define OBJC_PUBLIC __attribute__((visibility("default")))
#elif defined(OBJC_STATIC)
#define OBJC_PUBLIC
#elif defined(__OBJC_RUNTIME_INTERNAL__)
#define OBJC_PUBLIC __attribute__((dllexport))
#else
#define OBJC_PUBLIC __attribute__((dllimport))
#endif

#ifdef __cplusplus
#define OBJC_EXTERN_C_BEGIN extern "C" {
#define OBJC_EXTERN_C_END }
#define BLOCKS_EXPORT extern "C"
#else
#define OBJC_EXTERN_C_BEGIN
#define OBJC_EXTERN_C_END
#define BLOCKS_EXPORT extern
#endif

#endif
