// Another name for <objc/runtime.h>.
#include "runtime.h"
