// The compiled classes and protocols that the sweep works on.
#pragma once

#include "../root.h"

// Too large for registers.
typedef struct Frame {
  double x, y, width, height;
} Frame;

@protocol Unadopted
@end

// The superclass of every class in the sweep, with as much of NSObject as the runtime sends.
@interface Specimen : BenchObject {
 @public
  id held;
  Frame frame;
}
+ (instancetype)new;
+ (Class)class;
+ (id)itself;
- (Class)class;
- (id)self;
- (id)itself;
- (id)copy;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
- (Frame)unitFrame;
- (long double)one;
@end

// The ivar of a case's object.
#define HELD (((Specimen*)it->object)->held)

// Has its own -retain, -release and -autorelease, so the runtime must send them.
@interface SelfCounted : Specimen {
 @public
  size_t retains, releases, autoreleases;
}
@end

// How many specimens this thread has deallocated.
extern _Thread_local size_t specimens_freed;

typedef struct Compiled {
  const char* name;
  Class cls;
  Protocol *protocol, *inherited_protocol;
} Compiled;

// One of 64 classes with `member_count` (10 or 100) methods, ivars and properties, named from m00
// up. It adopts a protocol of its own name, which declares them and inherits a tenth as many
// others.
Compiled compiled_specimen(size_t member_count, size_t index);
