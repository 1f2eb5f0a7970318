// Compiled without debug information, as a library's classes often are.
#include "debugger_base.h"

@implementation Base {
  char hidden[40];
}
@end
