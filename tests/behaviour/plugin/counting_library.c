// Has no Objective-C, so nothing but the plugin's code tells the runtime of it.
#include <objc/objc-arc.h>

__attribute__((hot)) void retain_and_release(id object) {
  objc_retain(object);
  objc_release(object);
}
