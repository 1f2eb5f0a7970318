// Which release this library is.
#include <objc/baton-version.h>

int objc_getBatonVersion_np(void) { return BATON_VERSION; }
