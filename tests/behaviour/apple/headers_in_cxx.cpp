#include <objc/NSObject.h>
#include <objc/objc-exception.h>

typedef OBJC_OPTIONS(NSUInteger, Sides){left = 1, right = 2};

OBJC_EXPORT int options_in_cxx(void) {
  const Sides both = left | right;
  return static_cast<int>(both);
}
