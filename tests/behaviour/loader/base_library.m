#define BASE_API EXPORTED
#include "base_library.h"

#include "load_log.h"

void note_load(const char* name) { append_to_log(name); }

const char* take_load_log(void) {
  static char taken[sizeof load_log];
  memcpy(taken, load_log, sizeof taken);
  memset(load_log, 0, sizeof load_log);
  return taken;
}

Protocol* protocol_of_base(void) { return @protocol(Filled); }
SEL selector_of_base(void) { return @selector(level); }

@implementation Latecomer (FromBase)
+ (void)load {
  note_load("FromBase");
}
+ (int)fromBase {
  return 7;
}
@end

static const char filling[] = "an odd number of added bytes";

@implementation Base {
  char added[sizeof filling];
}
+ (void)load {
  note_load("Base");
}
- (void)fill {
  memcpy(added, filling, sizeof filling);
}
- (BOOL)isFilled {
  return memcmp(added, filling, sizeof filling) == 0;
}
- (int)level {
  return 1;
}
@end
