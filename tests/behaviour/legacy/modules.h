// Classes that are spread over several modules, in the dialect that GCC understands too.
#pragma once

#include <objc/Protocol.h>
#include <objc/runtime.h>

// Appends to what load_log() returns.
void note_load(const char* name);
const char* load_log(void);
Protocol* named_protocol_of_root(void);

@protocol Named
- (const char*)name;
+ (int)depth;
@end

__attribute__((objc_root_class))
@interface Root {
 @public
  Class isa;
  char initial;
}
+ (id)new;
+ (Class)class;
+ (int)depth;
- (int)weight;
@end

@interface Middle : Root <Named> {
 @public
  char in_padding;
  unsigned low : 3;
  unsigned high : 11;
  double ratio;
  id partner;
  int count;
}
@property (nonatomic, assign, getter=mate, setter=marry:) id partner;
@property (readonly) int count;
@end

@interface Leaf : Middle {
 @public
  short last;
}
@end

@interface Stranger : Root
@end

__attribute__((objc_root_class))
@interface NXConstantString {
 @public
  Class isa;
  const char* text;
  unsigned length;
}
- (unsigned)length;
@end
