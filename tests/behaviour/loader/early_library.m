#include "early_library.h"

#include "load_log.h"

static BOOL visible_at_first;

void note_load(const char* name) { append_to_log(name); }
const char* whole_load_log(void) { return load_log; }
BOOL was_early_visible_at_first(void) { return visible_at_first; }

@compatibility_alias Soon Early;

@implementation Early (More)
+ (void)load {
  note_load("More");
}
@end

@implementation Early
+ (void)load {
  note_load("Early");
}
@end

@interface Independent : BatonObject
@end

@implementation Independent
+ (void)load {
  visible_at_first = objc_lookUpClass("Early") || objc_lookUpClass("Soon");
  note_load("Independent");
}
@end
