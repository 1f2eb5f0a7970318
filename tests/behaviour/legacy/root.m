// The module that loads last, and that all the others wait for.
#include <string.h>

#include "modules.h"

static char log_text[64];

void note_load(const char* name) {
  strncat(log_text, name, sizeof log_text - strlen(log_text) - 1);
}
const char* load_log(void) { return log_text; }
Protocol* named_protocol_of_root(void) { return @protocol(Named); }

@protocol Late
- (void)early;
- (void)late;
@end

@implementation Root
+ (void)load {
  note_load("Root ");
}
+ (id)new {
  return class_createInstance(self, 0);
}
+ (Class)class {
  return self;
}
+ (int)depth {
  return 1;
}
- (int)weight {
  return 1;
}
- (Protocol*)late {
  return @protocol(Late);
}
@end

@implementation Stranger
+ (int)depth {
  return 50;
}
- (int)weight {
  return 500;
}
@end

@implementation NXConstantString
- (unsigned)length {
  return length;
}
@end
