// Beside Linux's functions, Darwin's, which have more arguments. Their attributes are Linux's of
// the namespace "user".
#ifndef BATON_SYS_XATTR_H
#define BATON_SYS_XATTR_H
#pragma clang system_header

#include_next <sys/xattr.h>

#ifdef __OBJC__
#include <errno.h>
#include <stdint.h>

#ifndef ENOATTR
#define ENOATTR ENODATA
#endif
// Apart from Linux's XATTR_CREATE and XATTR_REPLACE.
#define XATTR_NOFOLLOW 0x100

__BEGIN_DECLS

// `position` must be 0.
__attribute__((overloadable)) ssize_t getxattr(const char* path, const char* name, void* value,
                                               size_t size, uint32_t position,
                                               int options) __asm__("baton_getxattr");
__attribute__((overloadable)) int setxattr(const char* path, const char* name, const void* value,
                                           size_t size, uint32_t position,
                                           int options) __asm__("baton_setxattr");
__attribute__((overloadable)) int removexattr(const char* path, const char* name,
                                              int options) __asm__("baton_removexattr");

__END_DECLS
#endif

#endif
