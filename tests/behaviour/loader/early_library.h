// A library that loads before the program, yet subclasses one of its classes.
#pragma once

#include <objc/BatonObject.h>

void note_load(const char* name);
const char* whole_load_log(void);
BOOL was_early_visible_at_first(void);

@interface Host : BatonObject {
 @public
  int of_host;
}
@end

@interface Early : Host {
 @public
  int of_early;
}
@end
