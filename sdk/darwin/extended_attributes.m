// Darwin's forms of the functions of <sys/xattr.h>.
#include <linux/limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/xattr.h>

typedef char FullName[XATTR_NAME_MAX + 1];

static bool qualify(FullName full, const char* name, uint32_t position) {
  bool fits = snprintf(full, sizeof(FullName), "user.%s", name) < (int)sizeof(FullName);
  if (fits && position == 0) return true;
  errno = fits ? EINVAL : ENAMETOOLONG;
  return false;
}

__attribute__((overloadable)) ssize_t getxattr(const char* path, const char* name, void* value,
                                               size_t size, uint32_t position, int options) {
  FullName full;
  if (!qualify(full, name, position)) return -1;
  if (!value) size = 0;
  return options & XATTR_NOFOLLOW ? lgetxattr(path, full, value, size)
                                  : getxattr(path, full, value, size);
}

__attribute__((overloadable)) int setxattr(const char* path, const char* name, const void* value,
                                           size_t size, uint32_t position, int options) {
  FullName full;
  if (!qualify(full, name, position)) return -1;
  int flags = options & (XATTR_CREATE | XATTR_REPLACE);
  return options & XATTR_NOFOLLOW ? lsetxattr(path, full, value, size, flags)
                                  : setxattr(path, full, value, size, flags);
}

__attribute__((overloadable)) int removexattr(const char* path, const char* name, int options) {
  FullName full;
  if (!qualify(full, name, 0)) return -1;
  return options & XATTR_NOFOLLOW ? lremovexattr(path, full) : removexattr(path, full);
}
