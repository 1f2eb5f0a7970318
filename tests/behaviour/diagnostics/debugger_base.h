// A superclass whose size a debugger cannot know: debugger_base.m adds an ivar.
#include <objc/BatonObject.h>

@interface Base : BatonObject
@end
