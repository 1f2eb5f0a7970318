#include <Block.h>
#include <objc/NSObject.h>

static OBJC_INLINE int add(void) {
  int (^sum)(void) = Block_copy(^{
    int left = 2, right = 3;
    return left + right;
  });
  const int result = sum();
  Block_release(sum);
  return result;
}

OBJC_EXPORT int super_class_in_c(id object) {
  const struct objc_super listed = {object, object_getClass(object)};
  const struct objc_super named = {.receiver = object, .super_class = listed.super_class};
  return named.super_class == object_getClass(object) ? add() : 0;
}
