#define PLUGIN_API EXPORTED
#include "plugin_library.h"

@implementation Opener
+ (void)load {
  note_load("Opener");
  open_library(NESTED_LIBRARY);
  note_load("opened");
}
- (int)level {
  return [super level] + 1;
}
@end

@implementation Pending
+ (void)load {
  note_load("Pending");
}
@end

@implementation Latecomer (FromPlugin)
+ (void)load {
  note_load("FromPlugin");
}
- (uintptr_t)hash {
  return 99;
}
@end
