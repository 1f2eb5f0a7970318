// A task opens the stream that holds its request's body. Upstream's never does, and so uploads a
// file as nothing.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

@implementation NSURLSessionTask (BatonBodyStreams)
// Upstream asks for this before each read, wherever the stream came from.
- (NSMutableDictionary*)_taskData {
  Ivar variable = class_getInstanceVariable(NSURLSessionTask.class, "_taskData");
  NSAssert(variable, @"NSURLSessionTask has changed");
  NSMutableDictionary* data = object_getIvar(self, variable);
  NSInputStream* body = data[@"inputStream"];
  if (body.streamStatus == NSStreamStatusNotOpen) [body open];
  return data;
}
@end
