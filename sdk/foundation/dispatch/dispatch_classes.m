// The classes of GCD's objects. libdispatch makes the instances: see sdk/dispatch/objects.c.
// Flags: -fno-objc-arc -Wno-objc-missing-super-calls
#import <Foundation/NSData.h>
#import <Foundation/NSException.h>
#import <Foundation/NSString.h>
#include <dispatch/dispatch.h>
#include <objc/runtime.h>

#include "dispatch/objects.h"

// NOLINTBEGIN(bugprone-macro-parentheses): methods are no expressions.
#define MADE_BY_LIBDISPATCH                                                                 \
  +(instancetype)allocWithZone : (NSZone*)zone {                                            \
    [NSException raise:NSInvalidArgumentException format:@"Only GCD can make an %@", self]; \
    return nil;                                                                             \
  }                                                                                         \
  -(void)dealloc {                                                                          \
    baton_dispatch_abandon(self);                                                           \
  }

// A static object has no count word, so the runtime must not count for it.
#define STATIC_OBJECT                                   \
  -(instancetype)retain {                               \
    return self;                                        \
  }                                                     \
  -(oneway void)release{} - (instancetype)autorelease { \
    return self;                                        \
  }                                                     \
  -(NSUInteger)retainCount {                            \
    return NSUIntegerMax;                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

// A class has the name of its protocol, as on Apple's systems.
#define DEFINE_CLASS(name, superclass, protocol, ...) \
  @interface name : superclass <protocol>             \
  @end                                                \
  @implementation name                                \
  __VA_ARGS__                                         \
  @end

DEFINE_CLASS(OS_dispatch_object, NSObject, OS_dispatch_object, MADE_BY_LIBDISPATCH)
DEFINE_CLASS(OS_dispatch_source, OS_dispatch_object, OS_dispatch_source)
DEFINE_CLASS(OS_dispatch_group, OS_dispatch_object, OS_dispatch_group)
DEFINE_CLASS(OS_dispatch_semaphore, OS_dispatch_object, OS_dispatch_semaphore)
DEFINE_CLASS(OS_dispatch_io, OS_dispatch_object, OS_dispatch_io)
DEFINE_CLASS(OS_dispatch_queue_attr, OS_dispatch_object, OS_dispatch_queue_attr, STATIC_OBJECT)

@interface OS_dispatch_queue : OS_dispatch_object <OS_dispatch_queue>
@end

@implementation OS_dispatch_queue
- (NSString*)description {
  return [NSString stringWithFormat:@"<%@: %@>", [self class], @(dispatch_queue_get_label(self))];
}
@end

DEFINE_CLASS(OS_dispatch_queue_serial, OS_dispatch_queue, OS_dispatch_queue_serial)
DEFINE_CLASS(OS_dispatch_queue_concurrent, OS_dispatch_queue, OS_dispatch_queue_concurrent)
DEFINE_CLASS(OS_dispatch_queue_main, OS_dispatch_queue_serial, OS_dispatch_queue_main,
             STATIC_OBJECT)
DEFINE_CLASS(OS_dispatch_queue_global, OS_dispatch_queue, OS_dispatch_queue_global, STATIC_OBJECT)
DEFINE_CLASS(OS_dispatch_queue_mgr, OS_dispatch_queue, OS_dispatch_queue, STATIC_OBJECT)

// A dispatch_data_t can be cast to NSData, which has no ivars.
@interface OS_dispatch_data : NSData <OS_dispatch_data>
@end

@implementation OS_dispatch_data
MADE_BY_LIBDISPATCH

- (NSUInteger)length {
  return dispatch_data_get_size(self);
}

// Data that is in several pieces keeps a copy in one.
- (const void*)bytes {
  static char copy_key;
  const void* bytes = NULL;
  dispatch_data_t copy = objc_getAssociatedObject(self, &copy_key);
  dispatch_data_t whole = dispatch_data_create_map(copy ? copy : self, &bytes, NULL);
  if (!copy && whole != self) {
    @synchronized(self) {
      if (objc_getAssociatedObject(self, &copy_key)) {
        bytes = [self bytes];
      } else {
        objc_setAssociatedObject(self, &copy_key, whole, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
      }
    }
  }
  [whole release];
  return bytes;
}

- (id)copyWithZone:(NSZone*)zone {
  return [self retain];
}
@end

DEFINE_CLASS(OS_dispatch_data_empty, OS_dispatch_data, OS_dispatch_data, STATIC_OBJECT)
